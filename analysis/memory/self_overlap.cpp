#include "analysis/memory/self_overlap.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/loops/index_range.h"
#include "ir/affine_map.h"
#include "ir/attributes.h"
#include "ir/checked.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/shapes.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/shaped.h"
#include "ir/operation.h"
#include "ir/types.h"

namespace minir {
namespace {

/// Whether each subscript can be read back from the results of a layout map, because it is one of
/// them or is split into two, as by a tiling: `d0 floordiv 4` and `d0 mod 4`.
bool keepsEverySubscript(AffineMap map) {
  for (unsigned position = 0; position < map.numDims(); ++position) {
    AffineExpr dim = affineDim(map.context(), position);
    auto keepsDim = [&](AffineExpr result) {
      return result == dim ||
             (result.kind() == NodeKind::FloorDiv && result.lhs() == dim &&
              contains(map.results(), affineBinary(NodeKind::Mod, dim, result.rhs())));
    };
    if (std::ranges::none_of(map.results(), keepsDim)) return false;
  }
  return true;
}

/// Each stride has to step over all that the smaller ones reach.
SelfOverlap selfOverlapOfStrides(Span<int64_t> strides, Span<int64_t> shape) {
  SelfOverlap verdict = SelfOverlap::Never;
  std::vector<std::pair<int64_t, int64_t>> strideAndSize;
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    if (shape[dim] == 1) continue;
    if (strides[dim] == kDynamic)
      verdict = SelfOverlap::Inherited;
    else
      strideAndSize.emplace_back(std::abs(strides[dim]), shape[dim]);
  }
  std::ranges::sort(strideAndSize);
  CheckedInt leastReach;
  bool mayReachFurther = false;
  for (auto [stride, size] : strideAndSize) {
    if (stride <= leastReach.orMax()) return SelfOverlap::Possibly;
    if (mayReachFurther) verdict = SelfOverlap::Inherited;
    mayReachFurther |= size == kDynamic;
    leastReach += CheckedInt(stride) * (size == kDynamic ? 1 : size - 1);
  }
  return verdict;
}

SelfOverlap selfOverlapOfType(MemRefType type) {
  if (!type || !type.hasRank()) return SelfOverlap::Inherited;
  if (!type.layout()) return SelfOverlap::Never;
  if (std::optional<StridedLayout> layout = type.stridedLayout())
    return selfOverlapOfStrides(layout->strides, type.shape());
  auto map = type.layout().as<AffineMap>();
  return map && keepsEverySubscript(map) ? SelfOverlap::Never : SelfOverlap::Possibly;
}

/// Whether `stride` is at least `innerStride * innerSize`: the room that the next dimension takes.
bool stepsOver(MixedIndex stride, MixedIndex innerStride, MixedIndex innerSize) {
  auto rangeOf = [](MixedIndex index) {
    return index.value ? IndexRanges().of(index.value) : IndexRange{index.number, index.number};
  };
  if (rangeOf(stride).least >=
      (CheckedInt(rangeOf(innerStride).most) * rangeOf(innerSize).most).orMax())
    return true;
  if (innerStride.constant() == 1 && stride == innerSize) return true;
  // Neither a padded size nor a product can have wrapped, since the buffer fits in memory.
  Operation* op = stride.value ? stride.value->definingOp() : nullptr;
  if (opcodeOf(op) == Opcode::AddI && constantInteger(op->operand(1)) >= 0)
    return IndexRanges().of(op->operand(1)).isWithin(kMostTrips) && innerStride.constant() == 1 &&
           MixedIndex(op->operand(0)) == innerSize;
  if (opcodeOf(op) != Opcode::MulI) return false;
  MixedIndex a = op->operand(0), b = op->operand(1);
  return (a == innerStride && b == innerSize) || (b == innerStride && a == innerSize);
}

/// Whether the sizes and strides that an allocation is given lay it out row by row, or column by
/// column.
bool isLaidOutInOrder(AllocHandle alloc) {
  std::optional<StridedLayout> layout = alloc.type().stridedLayout();
  if (!layout || !alloc.type().layout().is<StridedLayoutAttr>()) return false;
  ValueRange symbols = alloc.symbols();
  std::vector<std::pair<MixedIndex, MixedIndex>> strideAndSize;
  for (unsigned dim = 0, next = layout->offset == kDynamic ? 1 : 0; dim < alloc.type().rank();
       ++dim) {
    int64_t stride = layout->strides[dim];
    if (stride == kDynamic && next >= symbols.size()) return false;
    strideAndSize.emplace_back(stride == kDynamic ? MixedIndex(symbols[next++]) : stride,
                               *knownSize(alloc->result(), dim));
  }
  auto isRowByRow = [&] {
    for (size_t dim = 1; dim < strideAndSize.size(); ++dim)
      if (!stepsOver(strideAndSize[dim - 1].first, strideAndSize[dim].first,
                     strideAndSize[dim].second))
        return false;
    return strideAndSize.back().first.constant() > 0;
  };
  if (isRowByRow()) return true;
  std::ranges::reverse(strideAndSize);
  return isRowByRow();
}

}  // namespace

SelfOverlap selfOverlapOf(Value* value) {
  SelfOverlap byType = selfOverlapOfType(value->type().as<MemRefType>());
  if (byType == SelfOverlap::Inherited &&
      (value->definedBy<AllocOp>() || value->definedBy<AllocaOp>()) &&
      isLaidOutInOrder({{value->definingOp()}}))
    return SelfOverlap::Never;
  const ViewLike* view = value->definedBy<ViewLike>();
  if (byType == SelfOverlap::Inherited && view &&
      view->subscripts(*value->definingOp()) == ViewSubscripts::Unknown)
    return SelfOverlap::Possibly;
  const Sliced* sliced = value->definedBy<Sliced>();
  if (byType != SelfOverlap::Inherited || !sliced) return byType;
  return mayRepeatElements(sliced->slice(*value->definingOp())) ? SelfOverlap::Possibly : byType;
}

}  // namespace minir
