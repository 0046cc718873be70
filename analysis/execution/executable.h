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
// An op with the trait `Elementwise` says what it does to numbers; on tensors and vectors, its
// model is then run for each element. Many ops need no model, since their interfaces say enough:
// functions, calls, terminators, counted loops, structured ops, element accesses, slices, reshapes,
// and ops that are `Decomposable`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"

namespace minir {
namespace execution {

/// What an `Action` sees: its inputs and outputs, by position.
class RunningOp {
 public:
  /// Each of these ends the action if the input is uninitialised. The results of a pure op on
  /// numbers are then uninitialised too; any other op traps.
  virtual int64_t integer(size_t input) const = 0;
  virtual double real(size_t input) const = 0;
  virtual Span<int64_t> sizes(size_t input) const = 0;

  /// These wrap, or round, to the output's type.
  virtual void setInteger(size_t output, int64_t value) = 0;
  virtual void setReal(size_t output, double value) = 0;
  /// A new tensor, vector or heap buffer of the output's type, with uninitialised elements.
  virtual void setShaped(size_t output, Span<int64_t> sizes) = 0;

  /// Ends the run: the op has been given something for which it is not defined.
  [[noreturn]] static void trap(const std::string& message);

 protected:
  ~RunningOp() = default;
};

using Action = std::function<void(RunningOp&)>;
/// A place for one value while a function runs.
using Register = uint32_t;
using Registers = std::vector<Register>;
/// A place in the code, which jumps may name before it is placed.
enum class Label : uint32_t {};

/// The values `lower, lower + step, ...` that are below `upper`.
struct Range {
  Register lower = 0, upper = 0, step = 0;
  bool isUnsigned = false;
};

/// Appends what one op does to the code of its function.
class Decoder {
 public:
  virtual Register of(Value* value) = 0;
  virtual Registers of(ValueRange values) = 0;
  /// An index that never changes.
  virtual Register constant(int64_t value) = 0;
  virtual Register temporary(Type type) = 0;

  /// Calls `action` each time; by default with the op's operands and results.
  virtual void compute(Action action) = 0;
  virtual void compute(Registers inputs, Registers outputs, Action action) = 0;
  /// Sets all of `to` at once, so the two lists may overlap.
  virtual void assign(Span<Register> to, Span<Register> from) = 0;
  /// One element of a memref or tensor. Store into a tensor only if the op itself has made it.
  virtual void load(Register element, Register shaped, Registers subscripts) = 0;
  virtual void store(Register element, Register shaped, Registers subscripts) = 0;
  /// Ends the run here, saying that the op cannot be executed.
  virtual void refuse() = 0;

  /// Runs a region, whose arguments have been assigned. Returns what its terminator passes on.
  virtual Registers region(Region& region) = 0;
  /// A nest with a loop for each range and variable, around what `appendBody` appends.
  virtual void loops(Span<Range> ranges, Span<Register> variables,
                     FunctionRef<void()> appendBody) = 0;
  /// The whole of an op like `scf.for`. The last arguments of `body` start as `inits`, are renewed
  /// by its terminator and end as the op's results. An argument before them is the index.
  virtual void carryingLoop(Range range, Region& body, ValueRange inits) = 0;

  virtual Label newLabel() = 0;
  virtual void place(Label label) = 0;
  virtual void jump(Label label) = 0;
  virtual void jumpUnless(Register condition, Label label) = 0;
  /// Passes the arguments to a block of the present region, and goes there.
  virtual void branch(Block& target, ValueRange arguments) = 0;

 protected:
  ~Decoder() = default;
};

}  // namespace execution

class Executable {
 public:
  static constexpr unsigned kSlot = 20;
  virtual ~Executable() = default;

  virtual void decode(Operation& op, execution::Decoder& decoder) const = 0;
};

class OpRegistry;

/// Declares the interface, and attaches it to the built-in ops, which must have been added.
void registerExecutionModels(OpRegistry& registry);

}  // namespace minir
