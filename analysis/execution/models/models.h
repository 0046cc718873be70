// How the built-in ops run: one file for each group, and the few pieces that they share.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analysis/execution/code_builder.h"
#include "ir/affine_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/op_registry.h"

namespace minir::execution {

/// Attaches plain functions to ops, as their `Executable` models.
struct ModelTable {
  using Decode = std::function<void(Operation&, CodeBuilder&)>;

  void attach(Span<std::string_view> names, const Decode& decode);
  /// For ops that are one action on their operands and results.
  void add(Span<std::string_view> names, void (*action)(MachineOp&));
  /// For several ops that one handle can view.
  template <class Handle>
  void add(Span<std::string_view> names, void (*decode)(Handle, CodeBuilder&)) {
    attach(names, [decode](Operation& op, CodeBuilder& code) {
      Handle handle;
      handle.op = &op;
      decode(handle, code);
    });
  }
  /// Each for the op of its handle.
  template <class... Handles>
  void addEach(void (*... decode)(Handles, CodeBuilder&)) {
    (add({Handles::kName}, decode), ...);
  }

  OpRegistry& registry;
};

/// The models of the families that families.cpp does not hold itself.
FamilyModel decodeScalarOp, decodeStructured, decodeIndexedAccess, decodeSliced, decodeReshape;

void addScalarModels(ModelTable models);
void addControlModels(ModelTable models);
void addAffineModels(ModelTable models);
void addMemRefModels(ModelTable models);
void addViewModels(ModelTable models);
void addDmaModels(ModelTable models);
void addTensorModels(ModelTable models);
void addTensorShapeModels(ModelTable models);
void addLinalgModels(ModelTable models);

/// `result = opcode(operands)`, on numbers. `flags` is the op that has the predicate and flags.
void appendScalar(CodeBuilder& code, Opcode opcode, Register result, Span<Register> operands,
                  const Operation* flags = nullptr);
/// A register that holds whether `a` and `b` are so related.
Register appendComparison(CodeBuilder& code, IntPredicate predicate, Register a, Register b);
/// A register for each result of the map.
Registers appendMap(CodeBuilder& code, AffineMap map, Span<Register> operands);
Range appendRange(CodeBuilder& code, const LoopBoundMaps& bounds);

struct Alternative {
  Register condition = 0;
  Region* region = nullptr;
};
/// Runs the first region whose condition holds, or else `otherwise`, for the results of their op.
void appendAlternatives(CodeBuilder& code, Span<Alternative> alternatives, Region& otherwise);
/// The loops of a parallel op, whose iterations are watched for races.
void appendParallelLoops(CodeBuilder& code, Span<Range> ranges, Span<Register> variables,
                         FunctionRef<void()> appendBody);
/// Loops in which each of `variables` goes from 0 up to its entry in `sizes`.
void appendBoxLoops(CodeBuilder& code, Span<Register> sizes, Span<Register> variables,
                    FunctionRef<void()> appendBody);
/// The same over the elements of a ranked memref or tensor.
void appendElementLoops(CodeBuilder& code, Register shaped, Span<Register> variables,
                        FunctionRef<void()> appendBody);
/// The size in each dimension of `type`, given those that it leaves open.
Registers sizeRegisters(CodeBuilder& code, Type type, ValueRange dynamicSizes);

/// The elements at `offset + k * stride`. `numbers` holds all offsets, all sizes and all strides.
View sliceOf(const View& whole, Span<int64_t> numbers, Span<bool> droppedDims);
/// Sets the result to a new buffer with the elements of `source`.
const View& setToCopy(MachineOp& op, const View& source, Storage storage);

}  // namespace minir::execution
