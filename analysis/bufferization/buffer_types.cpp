#include "analysis/bufferization/buffer_types.h"

#include <deque>
#include <optional>
#include <vector>

#include "ir/diagnostic.h"
#include "ir/dialects/rank_reduction.h"
#include "ir/dialects/shapes.h"

namespace minir {
namespace {

/// How a buffer gets from its tensor to an op.
struct Handover {
  MemRefType copy;    // Of the new buffer, if one is needed.
  MemRefType handed;  // What the op sees. Null while the tensor has no type yet.
};

Handover planHandover(Use& use, const OneShotAnalysisState& state) {
  MemRefType type = state.bufferType(use.get());
  if (!type) return {};
  const BufferCopy* decided = state.isInPlace(use) ? nullptr : state.copyAt(use);
  MemRefType copy;
  if (decided && !decided->isOfSlice) type = copy = newBufferType(type, type);
  MemRefType required = state.modelOf(*use.owner()).requiredType(use, type, state);
  if (!required) return {copy, type};
  if (type == required || isCastAlwaysDefined(type, required)) return {copy, required};

  copy = newBufferType(required, required);
  if (copy == required || isCastAlwaysDefined(copy, required)) return {copy, required};
  if (required.numLayoutSymbols() > 0)
    fail(use.owner()->loc(),
         "cannot bufferize `{}`: it needs a `{}`, which {} is not and no new "
         "buffer can be",
         use.owner()->name(), required, use.get()->label());
  return {required, required};
}

class BufferTypeInference {
 public:
  explicit BufferTypeInference(OneShotAnalysisState& state) : state_(state) {}

  void run(const TensorGraph& graph) {
    // One pass in order settles all that no loop feeds. The rest spreads from what comes too late.
    std::deque<const TensorNode*> late;
    for (const TensorNode& tensor : graph.tensors()) {
      if (takeOwnType(tensor)) continue;
      for (const TensorNode::Source& source : tensor.sources) {
        MemRefType type = planHandover(*source.operand->use, state_).handed;
        if (!type) late.push_back(source.operand->tensor);
        widen(tensor, type);
      }
    }
    changed_ = std::move(late);
    spread(graph);
    // What is left is fed by nothing: the arguments of a block that cannot be reached, say.
    for (const TensorNode& tensor : graph.tensors()) {
      if (state_.bufferType(tensor.value)) continue;
      widen(tensor, newBufferType(tensor.value->type()));
      spread(graph);
    }
  }

 private:
  /// Whether its model works out its type, and can do so already.
  bool takeOwnType(const TensorNode& tensor) {
    auto typeOf = [&](Use& use) { return planHandover(use, state_).handed; };
    MemRefType type = tensor.model->bufferType(tensor.value, typeOf, state_);
    if (!type) return false;
    if (state_.snapshotOf(tensor.value)) type = newBufferType(type, type);
    for (const TensorNode::Source& source : tensor.sources) {
      const BufferCopy* copy =
          source.operand->access.isSliced ? state_.copyAt(*source.operand->use) : nullptr;
      if (copy && copy->isOfSlice) type = newBufferType(type, type);
    }
    widen(tensor, type);
    return true;
  }

  void widen(const TensorNode& tensor, MemRefType type) {
    MemRefType old = state_.bufferType(tensor.value);
    type = joinBufferTypes(old, type, tensor.value->loc());
    if (type == old) return;
    state_.setBufferType(tensor.value, type);
    changed_.push_back(&tensor);
  }

  void spread(const TensorGraph& graph) {
    for (; !changed_.empty(); changed_.pop_front()) {
      for (const TensorOperand* user : changed_.front()->users) {
        // A new buffer may take its memory space from an operand that it is no alias of.
        if (user->aliases.empty() && user->use->index() == 0)
          for (Value* result : user->op().results())
            if (isTensor(result)) takeOwnType(graph.nodeOf(result));
        for (const TensorNode* alias : user->aliases)
          if (!takeOwnType(*alias)) widen(*alias, planHandover(*user->use, state_).handed);
      }
    }
  }

  OneShotAnalysisState& state_;
  std::deque<const TensorNode*> changed_;
};

}  // namespace

void checkHasBufferType(Type tensor, Location loc) {
  if (!sizeInBytes(tensor.elementTypeOrSelf()))
    fail(loc, "cannot bufferize a `{}`: a memref cannot hold such elements", tensor);
}

MemRefType bufferTypeWith(LayoutChoice layout, Type shaped, Attr memorySpace) {
  auto type = shaped.as<ShapedType>();
  if (!type.hasRank()) return MemRefType::getUnranked(type.elementType(), memorySpace);
  Attr strides;
  if (layout != LayoutChoice::Identity)
    strides = StridedLayoutAttr::get(type.context(),
                                     {kDynamic, SmallVector<int64_t>(type.rank(), kDynamic)});
  return MemRefType::get(type.shape(), type.elementType(), strides, memorySpace);
}

MemRefType newBufferType(Type shaped, MemRefType neighbour) {
  return bufferTypeWith(LayoutChoice::Identity, shaped,
                        neighbour ? neighbour.memorySpace() : Attr());
}

MemRefType subViewTypeFor(Operation& slicer, MemRefType whole) {
  const Sliced& sliced = *slicer.as<Sliced>();
  Slice slice = sliced.slice(slicer);
  // Not `droppedDims`: the operands may be buffers by now, whose strides have nothing in common.
  Span<int64_t> kept = sliced.part(slicer)->type().as<ShapedType>().shape();
  SmallVector<bool> dropped;
  for (int64_t size : sliceShape(slice)) {
    dropped.push_back(kept.empty() || kept[0] != size);
    if (!dropped.back()) kept = kept.dropFront();
  }
  return inferSubViewType(whole, slice, dropped);
}

MemRefType typeRequiredForSlice(Operation& slicer, MemRefType whole) {
  MemRefType strided = whole.stridedLayout() ? whole : newBufferType(whole, whole);
  const Sliced& sliced = *slicer.as<Sliced>();
  bool dropsDims = sliced.part(slicer)->type().as<ShapedType>().rank() < whole.rank();
  // If all strides are dynamic, it makes no difference which dimensions are dropped.
  if (dropsDims && !followsRankReductionRule(inferSubViewType(strided, sliced.slice(slicer)),
                                             subViewTypeFor(slicer, strided)))
    return bufferTypeWith(LayoutChoice::FullyDynamic, whole, whole.memorySpace());
  return strided == whole ? MemRefType() : strided;
}

MemRefType joinBufferTypes(MemRefType a, MemRefType b, Location loc) {
  if (!a || !b || a == b) return a ? a : b;
  if (a.memorySpace() != b.memorySpace())
    fail(loc, "cannot bufferize: `{}` and `{}` meet here, and their memory spaces differ", a, b);
  std::optional<StridedLayout> common = a.stridedLayout();
  std::optional<StridedLayout> other = b.stridedLayout();
  if (!common || !other)
    fail(loc, "cannot bufferize: `{}` and `{}` meet here, and no layout covers both", a, b);
  StridedLayout before = *common;
  if (common->offset != other->offset) common->offset = kDynamic;
  for (unsigned dim = 0; dim < a.rank(); ++dim)
    if (common->strides[dim] != other->strides[dim]) common->strides[dim] = kDynamic;
  // The identity says more than its strides do, if some of those are dynamic.
  if (*common == before && a.layout()) return a;
  return MemRefType::get(a.shape(), a.elementType(), StridedLayoutAttr::get(a.context(), *common),
                         a.memorySpace());
}

void inferBufferTypes(const TensorGraph& graph, OneShotAnalysisState& state) {
  BufferTypeInference(state).run(graph);
  for (const TensorOperand& operand : graph.operands()) {
    MemRefType type = planHandover(*operand.use, state).copy;
    const BufferCopy* decided = state.copyAt(*operand.use);
    if (!decided && !type) continue;
    BufferCopy copy = decided ? *decided : BufferCopy{operand.use, CopyReason::Layout};
    // A slice of a buffer without strides cannot be taken before the copy.
    if (type) copy.isOfSlice = false;
    copy.type = type ? type : state.bufferType(operand.aliases[0]->value);
    copy.copiesContents = operand.needsContents();
    state.addCopy(copy);
  }
}

MemRefType operandBufferType(const TensorOperand& operand, const OneShotAnalysisState& state) {
  if (!operand.aliases.empty()) {
    // Where several buffers meet, each is cast to the type that covers them all.
    const TensorNode& alias = *operand.aliases[0];
    bool meets = alias.origin == Origin::Forwarded && alias.sources.size() > 1;
    if (meets) return state.bufferType(alias.value);
  }
  return planHandover(*operand.use, state).handed;
}

}  // namespace minir
