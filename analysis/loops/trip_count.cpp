#include "analysis/loops/trip_count.h"

#include <algorithm>

#include "ir/dialects/affine_compose.h"
#include "ir/interfaces/loop_like.h"

namespace minir {

namespace {

AppliedMap tripCountMapOf(const AppliedMap& lower, const AppliedMap& upper, int64_t step) {
  MapBuilder maps(lower.map.context());
  std::vector<AffineExpr> starts = maps.addComposed(lower);
  std::vector<AffineExpr> counts;
  for (AffineExpr end : maps.addComposed(upper))
    for (AffineExpr start : starts) counts.push_back(ceilDiv(end - start, step));
  return pruneMin(maps.build(counts));
}

}  // namespace

AppliedMap getTripCountMap(AffineForOp loop) {
  return tripCountMapOf(loop.lowerBound(), loop.upperBound(), loop.step());
}

std::optional<uint64_t> getConstantTripCount(AffineForOp loop) {
  if (!loop.hasConstantBounds()) return getConstantTripCount(*loop);
  return tripCount(*loop.constantLower(), *loop.constantUpper(), loop.step());
}

std::optional<uint64_t> getConstantTripCount(ForOp loop) { return getConstantTripCount(*loop); }

std::optional<uint64_t> getConstantTripCount(Operation& loop) {
  const LoopLike* model = loop.as<LoopLike>();
  if (!model) return std::nullopt;
  if (std::optional<uint64_t> known = model->constantTripCount(loop)) return known;
  // The bounds may still be a constant distance apart, through `affine.apply` ops.
  std::optional<LoopBoundMaps> bounds;
  if (model->inductionVariables(loop).size() == 1) bounds = model->bounds(loop, 0);
  if (!bounds || bounds->step.constant().value_or(0) < 1) return std::nullopt;
  AffineMap counts = tripCountMapOf(bounds->lower, bounds->upper, *bounds->step.constant()).map;
  auto isEmptyRange = [](AffineExpr count) { return count.isConstant() && count.value() <= 0; };
  if (std::ranges::any_of(counts.results(), isEmptyRange)) return 0;
  return counts.singleConstant();
}

}  // namespace minir
