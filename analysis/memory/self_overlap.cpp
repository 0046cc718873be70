#include "analysis/memory/self_overlap.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "ir/affine_map.h"
#include "ir/checked.h"
#include "ir/dialects/shapes.h"
#include "ir/interfaces/buffer_origin.h"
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

}  // namespace

SelfOverlap selfOverlapOf(Value* value) {
  SelfOverlap byType = selfOverlapOfType(value->type().as<MemRefType>());
  const ViewLike* view = value->definedBy<ViewLike>();
  if (byType == SelfOverlap::Inherited && view &&
      view->subscripts(*value->definingOp()) == ViewSubscripts::Unknown)
    return SelfOverlap::Possibly;
  const Sliced* sliced = value->definedBy<Sliced>();
  if (byType != SelfOverlap::Inherited || !sliced) return byType;
  return mayRepeatElements(sliced->slice(*value->definingOp())) ? SelfOverlap::Possibly : byType;
}

}  // namespace minir
