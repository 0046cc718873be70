// How the built-in ops run: one file for each group, and the few pieces that they share.
#pragma once

#include <string_view>

#include "analysis/execution/decoder.h"
#include "ir/affine_map.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/shaped.h"

namespace minir::execution {

void attachScalarModels(OpRegistry& registry);
void attachControlModels(OpRegistry& registry);
void attachAffineModels(OpRegistry& registry);
void attachMemRefModels(OpRegistry& registry);
void attachTensorModels(OpRegistry& registry);
void attachLinalgModels(OpRegistry& registry);

/// A model that is a plain function of a handle.
template <class Handle>
class FunctionModel final : public Executable {
 public:
  explicit FunctionModel(void (*function)(Handle, Decoder&)) : function_(function) {}
  void decode(Operation& op, Decoder& decoder) const override {
    Handle handle;
    handle.op = &op;
    function_(handle, decoder);
  }

 private:
  void (*function_)(Handle, Decoder&);
};

/// Attaches it to the handle's own op, or to several ops that one handle can view.
template <class Handle>
void attachModel(OpRegistry& registry, void (*function)(Handle, Decoder&),
                 Span<std::string_view> names = {Handle::kName}) {
  for (std::string_view name : names)
    registry.attach<Executable, FunctionModel<Handle>>(name, function);
}

/// `result = opcode(operands)`, on numbers. `flags` is the op that has the predicate and flags.
void appendScalar(Decoder& decoder, Opcode opcode, Register result, Span<Register> operands,
                  const Operation* flags = nullptr);
/// A register that holds whether `a` and `b` are so related.
Register appendComparison(Decoder& decoder, IntPredicate predicate, Register a, Register b);
/// A register for each result of the map.
Registers appendMap(Decoder& decoder, AffineMap map, Span<Register> operands);

struct Alternative {
  Register condition = 0;
  Region* region = nullptr;
};
/// Runs the first region whose condition holds, or else `otherwise`, for the results of their op.
void appendAlternatives(Decoder& decoder, Span<Alternative> alternatives, Region& otherwise);
/// The loops of a parallel op, with its block's arguments as their variables.
void appendParallelLoops(Decoder& decoder, Span<Range> ranges, Block& body,
                         FunctionRef<void()> appendIteration);
/// Loops in which each of `variables` goes from 0 up to its entry in `sizes`.
void appendBoxLoops(Decoder& decoder, Span<Register> sizes, Span<Register> variables,
                    FunctionRef<void()> appendIteration);
/// The same over the elements of a ranked memref or tensor.
void appendElementLoops(Decoder& decoder, Register shaped, Span<Register> variables,
                        FunctionRef<void()> appendIteration);
Registers indexTemporaries(Decoder& decoder, size_t count);
/// The size in each dimension of `type`, given those that it leaves open.
Registers sizeRegisters(Decoder& decoder, Type type, ValueRange dynamicSizes);
/// All offsets, all sizes and all strides, as `sliceOf` takes them.
Registers sliceRegisters(Decoder& decoder, const Slice& slice);

/// Each of the three places is a buffer and then its subscripts. `amounts` is the number of
/// elements, and perhaps a stride and the number of elements at each.
void appendTransferStart(Decoder& decoder, const Registers& source, const Registers& target,
                         const Registers& tag, const Registers& amounts);
void appendTransferWait(Decoder& decoder, const Registers& tag);

/// `first`, then `rest`.
inline Registers prepend(Register first, Registers rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

}  // namespace minir::execution
