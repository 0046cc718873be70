// An op that the interpreter can run. It is not asked each time: it says once what it does, through
// a `Decoder`. For an op that doubles an integer, and one that repeats its region:
//
//   void decode(Operation&, execution::Decoder& decoder) const override {
//     decoder.compute([](execution::RunningOp& op) { op.setInteger(0, 2 * op.integer(0)); });
//   }
//   void decode(Operation& op, execution::Decoder& decoder) const override {
//     execution::Range times{decoder.constant(0), decoder.of(op.operand(0)), decoder.constant(1)};
//     decoder.carryingLoop(times, op.region(), op.operands().dropFront());
//   }
//
// Functions, calls and terminators that leave a region need no model: `FunctionLike`, `CallLike`
// and the trait `Terminator` say enough.
#pragma once

#include "ir/op_registry.h"
#include "ir/operation.h"

namespace minir {

namespace execution {
class Decoder;  // In decoder.h.
}

class Executable {
 public:
  static constexpr unsigned kSlot = 20;
  virtual ~Executable() = default;

  virtual void decode(Operation& op, execution::Decoder& decoder) const = 0;
};

/// Declares the interface, and attaches it to the built-in ops, which must have been added.
void registerExecutionModels(OpRegistry& registry);

}  // namespace minir
