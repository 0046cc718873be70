// How the ops that compute with tensors use buffers: tensor, bufferization, linalg, arith and math.
#include <algorithm>
#include <string_view>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/models.h"
#include "analysis/memory/memory_model.h"
#include "ir/diagnostic.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/interfaces/structured.h"
#include "ir/op_registry.h"

namespace minir {
namespace {

using BufferState = OneShotAnalysisState;

void requireRankedResults(Operation& op) {
  for (Value* result : op.results())
    if (isTensor(result) && !result->type().as<TensorType>().hasRank())
      fail(op.loc(),
           "cannot bufferize `{}`: no buffer can be allocated for a tensor without a rank",
           op.name());
}

/// An op whose results get new buffers, in the memory space of its first operand if that is one.
struct NewBufferModel : Bufferizable {
  void checkBufferizable(Operation& op) const override { requireRankedResults(op); }
  Origin origin(Value*) const override { return Origin::Allocated; }
  MemRefType bufferType(Value* result, OperandTypes typeOf, const BufferState&) const override {
    Operation& op = *result->definingOp();
    if (op.numOperands() == 0 || !isTensor(op.operand(0))) return newBufferType(result->type());
    MemRefType source = typeOf(op.use(0));
    return source ? newBufferType(result->type(), source) : MemRefType();
  }
};

struct EmptyModel final : NewBufferModel {
  Origin origin(Value*) const override { return Origin::Empty; }
};

struct CopyingModel : NewBufferModel {
  TensorAccess access(Use&, const BufferState&) const override {
    return {.reads = true, .isCopied = true};
  }
};

struct PadModel final : CopyingModel {
  void checkBufferizable(Operation& op) const override {
    auto isNegative = [](MixedIndex amount) { return amount.constant().value_or(0) < 0; };
    auto pad = op.as<PadOp>();
    if (std::ranges::any_of(pad.low(), isNegative) || std::ranges::any_of(pad.high(), isNegative))
      fail(op.loc(), "cannot bufferize `{}`: it pads by a negative amount", op.name());
  }
};

struct AllocTensorModel final : CopyingModel {
  Origin origin(Value* result) const override {
    return result->definedBy<AllocTensorOp>().copy() ? Origin::Allocated : Origin::Empty;
  }
  MemRefType bufferType(Value* result, OperandTypes typeOf,
                        const BufferState& state) const override {
    Attr space = result->definedBy<AllocTensorOp>().memorySpace();
    return space ? bufferTypeWith(LayoutChoice::Identity, result->type(), space)
                 : CopyingModel::bufferType(result, typeOf, state);
  }
};

struct TensorConstantModel final : NewBufferModel {
  Origin origin(Value*) const override { return Origin::Computed; }
  std::string_view whyReadOnly(Value*, const BufferState&) const override {
    return "is a constant";
  }
};

/// With one condition for all elements it picks a buffer. Otherwise it is an elementwise op.
struct SelectModel final : NewBufferModel {
  static bool picksBuffer(Operation& op) { return !isTensor(op.operand(0)); }

  void checkBufferizable(Operation& op) const override {
    if (!picksBuffer(op)) requireRankedResults(op);
  }
  TensorAccess access(Use& operand, const BufferState&) const override {
    bool picks = picksBuffer(*operand.owner());
    return {.reads = !picks, .keepsContents = picks};
  }
  AliasList aliases(Use& operand, const BufferState&) const override {
    if (!picksBuffer(*operand.owner())) return {};
    return {{.value = operand.owner()->result(), .isDefinite = false}};
  }
  Origin origin(Value* result) const override {
    return picksBuffer(*result->definingOp()) ? Origin::Forwarded : Origin::Allocated;
  }
  MemRefType bufferType(Value* result, OperandTypes typeOf,
                        const BufferState& state) const override {
    if (picksBuffer(*result->definingOp())) return {};
    return NewBufferModel::bufferType(result, typeOf, state);
  }
};

struct TensorDimModel final : Bufferizable {
  TensorAccess access(Use&, const BufferState&) const override { return {}; }
};

/// Views work out their layout from strides.
MemRefType requireStrides(MemRefType given) {
  return !given.hasRank() || given.stridedLayout() ? MemRefType() : newBufferType(given, given);
}

/// An op that puts its first operand into its second, the destination, and returns that.
struct UpdateModel final : Bufferizable {
  explicit UpdateModel(TensorAccess ofDest) : ofDest(ofDest) {}
  TensorAccess ofDest;
  static bool isDest(Use& operand) { return operand.index() == 1; }

  TensorAccess access(Use& operand, const BufferState&) const override {
    return isDest(operand) ? ofDest : TensorAccess{.reads = true, .isCopied = true};
  }
  AliasList aliases(Use& operand, const BufferState&) const override {
    return isDest(operand) ? AliasList{{operand.owner()->result()}} : AliasList();
  }
  MemRefType requiredType(Use& operand, MemRefType given, const BufferState&) const override {
    return isDest(operand) && ofDest.isSliced ? typeRequiredForSlice(*operand.owner(), given)
                                              : MemRefType();
  }
};

/// An op whose result is another way of looking at the buffer of its operand.
struct TensorViewModel : Bufferizable {
  virtual BufferRelation relation(Operation&) const { return BufferRelation::Reshaped; }
  virtual MemRefType viewType(Operation& op, MemRefType source) const = 0;

  TensorAccess access(Use& source, const BufferState&) const override {
    return {.keepsContents = true, .isSliced = source.owner()->is<Sliced>()};
  }
  AliasList aliases(Use& source, const BufferState&) const override {
    return {{source.owner()->result(), relation(*source.owner())}};
  }
  MemRefType requiredType(Use&, MemRefType given, const BufferState&) const override {
    return requireStrides(given);
  }
  Origin origin(Value*) const override { return Origin::Forwarded; }
  MemRefType bufferType(Value* result, OperandTypes typeOf, const BufferState&) const override {
    Operation& op = *result->definingOp();
    MemRefType source = typeOf(op.use(0));
    return source ? viewType(op, source) : MemRefType();
  }
};

struct ExtractSliceModel final : TensorViewModel {
  BufferRelation relation(Operation& op) const override {
    Slice slice = SliceHandle{{&op}}.slice();
    return mayRepeatElements(slice) ? BufferRelation::Unknown : BufferRelation::Slice;
  }
  std::string_view whyReadOnly(Value* result, const BufferState&) const override {
    Slice slice = SliceHandle{{result->definingOp()}}.slice();
    return mayRepeatElements(slice) ? "has a stride that may be zero" : "";
  }
  MemRefType requiredType(Use& source, MemRefType given, const BufferState&) const override {
    return typeRequiredForSlice(*source.owner(), given);
  }
  MemRefType viewType(Operation& op, MemRefType source) const override {
    return subViewTypeFor(op, source);
  }
};

struct TensorCastModel final : TensorViewModel {
  BufferRelation relation(Operation&) const override { return BufferRelation::Equivalent; }
  MemRefType viewType(Operation& op, MemRefType source) const override {
    auto type = op.result()->type().as<TensorType>();
    if (!type.hasRank() || !source.hasRank())
      return bufferTypeWith(LayoutChoice::FullyDynamic, type, source.memorySpace());
    return MemRefType::get(type.shape(), type.elementType(), source.layout(), source.memorySpace());
  }
};

struct TensorReshapeModel final : TensorViewModel {
  static bool expands(Operation& op) { return op.as<Reshape>()->isExpanding(op); }
  static Reassociation groupsOf(Operation& op) { return op.as<Reshape>()->groups(op); }

  MemRefType requiredType(Use& source, MemRefType given, const BufferState&) const override {
    Operation& op = *source.owner();
    if (expands(op)) return requireStrides(given);
    return isGuaranteedCollapsible(given, groupsOf(op)) ? MemRefType()
                                                        : newBufferType(given, given);
  }
  MemRefType viewType(Operation& op, MemRefType source) const override {
    if (!expands(op)) return inferCollapsedType(source, groupsOf(op));
    return inferExpandedType(source, op.result()->type().as<TensorType>().shape(), groupsOf(op));
  }
};

struct ToBufferModel final : Bufferizable {
  TensorAccess access(Use& tensor, const BufferState&) const override {
    bool isReadOnly = tensor.owner()->as<ToBufferOp>().isReadOnly();
    return {.reads = true, .writes = !isReadOnly, .escapes = true};
  }
  MemRefType requiredType(Use& tensor, MemRefType, const BufferState&) const override {
    return tensor.owner()->result()->type().as<MemRefType>();
  }
};

struct ToTensorModel final : Bufferizable {
  void checkBufferizable(Operation& op) const override {
    if (op.as<ToTensorOp>().isRestrict()) return;
    Diagnostic problem = error(op.loc(),
                               "cannot bufferize `{}` without `restrict`: other tensors "
                               "may share its buffer",
                               op.name());
    problem.help = "add `restrict` if this is the only tensor that is made from the buffer";
    throw Error(problem);
  }
  std::string_view whyReadOnly(Value* result, const BufferState& state) const override {
    if (!result->definedBy<ToTensorOp>().isWritable()) return "is not marked `writable`";
    bool mayRepeat = state.memory().mayOverlapItself(existingBuffer(result));
    return mayRepeat ? "has a layout that may give two elements one address" : "";
  }
  Value* existingBuffer(Value* result) const override {
    return result->definedBy<ToTensorOp>().buffer();
  }
  MemRefType bufferType(Value* result, OperandTypes, const BufferState&) const override {
    return existingBuffer(result)->type().as<MemRefType>();
  }
};

struct StructuredModel final : Bufferizable {
  static const Structured& nestOf(Use& operand) { return *operand.owner()->as<Structured>(); }
  static bool isOutput(Use& operand) {
    return operand.index() >= nestOf(operand).inputs(*operand.owner()).size();
  }
  static AffineMap mapOf(Use& operand) {
    return nestOf(operand).indexingMaps(*operand.owner())[operand.index()];
  }

  void checkBufferizable(Operation& op) const override {
    if (std::ranges::any_of(op.operands().types(), [](Type type) { return type.is<MemRefType>(); }))
      fail(op.loc(), "cannot bufferize `{}`: it has both tensors and memrefs", op.name());
  }
  TensorAccess access(Use& operand, const BufferState&) const override {
    bool reads = nestOf(operand).readsElements(*operand.owner(), operand.index());
    if (!isOutput(operand)) return {.reads = reads};
    // With `(i) -> (i, i)` only the diagonal is stored, and with `(i, j) -> (i)` nothing is if
    // there is no `j`. Only a permutation certainly replaces every element.
    return {.reads = reads, .keepsContents = !mapOf(operand).isPermutation(), .writes = true};
  }
  AliasList aliases(Use& operand, const BufferState&) const override {
    if (!isOutput(operand)) return {};
    Operation& op = *operand.owner();
    return {{op.result(operand.index() - nestOf(operand).inputs(op).size())}};
  }
  bool isElementwise(Use& read, Use& written) const override {
    return mapOf(read) == mapOf(written) && mapOf(read).isPermutation();
  }
};

/// It works on buffers as it is, so the temporaries of its decomposition can wait until lowering.
struct SoftmaxModel final : Bufferizable {
  static bool isOutput(Use& operand) { return operand.index() == 1; }

  TensorAccess access(Use& operand, const BufferState&) const override {
    return {.reads = !isOutput(operand), .writes = isOutput(operand)};
  }
  AliasList aliases(Use& operand, const BufferState&) const override {
    return isOutput(operand) ? AliasList{{operand.owner()->result()}} : AliasList();
  }
  /// No element is read again once the one with its indices has been written.
  bool isElementwise(Use&, Use&) const override { return true; }
};

}  // namespace

const Bufferizable& tensorFamilyModel(BufferizationFamily family) {
  static const StructuredModel structured;
  static const NewBufferModel elementwise;
  static const ExtractSliceModel extractSlice;
  static const UpdateModel insertSlice({.keepsContents = true, .writes = true, .isSliced = true});
  static const TensorReshapeModel reshape;
  switch (family) {
    case BufferizationFamily::Structured: return structured;
    case BufferizationFamily::Elementwise: return elementwise;
    case BufferizationFamily::ExtractSlice: return extractSlice;
    case BufferizationFamily::InsertSlice: return insertSlice;
    default: return reshape;
  }
}

void attachTensorModels(OpRegistry& registry) {
  registry.attach<Bufferizable, SelectModel>(opName(Opcode::Select));
  registry.attach<Bufferizable, TensorConstantModel>(ConstantOp::kName);

  for (std::string_view name : {FromElementsOp::kName, SplatOp::kName, GenerateOp::kName})
    registry.attach<Bufferizable, NewBufferModel>(name);
  registry.attach<Bufferizable, EmptyModel>(EmptyOp::kName);
  registry.attach<Bufferizable, PadModel>(PadOp::kName);
  registry.attach<Bufferizable, Bufferizable>(ExtractOp::kName);
  for (std::string_view name : {TensorDimOp::kName, TensorRankOp::kName})
    registry.attach<Bufferizable, TensorDimModel>(name);
  registry.attach<Bufferizable, UpdateModel>(InsertOp::kName,
                                             TensorAccess{.keepsContents = true, .writes = true});
  registry.attach<Bufferizable, TensorCastModel>(TensorCastOp::kName);

  registry.attach<Bufferizable, AllocTensorModel>(AllocTensorOp::kName);
  registry.attach<Bufferizable, UpdateModel>(MaterializeInDestinationOp::kName,
                                             TensorAccess{.writes = true, .mustBeInPlace = true});
  registry.attach<Bufferizable, ToBufferModel>(ToBufferOp::kName);
  registry.attach<Bufferizable, ToTensorModel>(ToTensorOp::kName);
  registry.attach<Bufferizable, SoftmaxModel>(SoftmaxOp::kName);
}

}  // namespace minir
