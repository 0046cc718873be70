#include "analysis/loops/trip_count.h"

#include <algorithm>

#include "ir/dialects/affine_compose.h"
#include "ir/interfaces/loop_like.h"

namespace minir {

AppliedMap getTripCountMap(AffineForOp loop) {
  MapBuilder maps(loop->context());
  std::vector<AffineExpr> lowers = maps.addComposed(loop.lowerBound());
  std::vector<AffineExpr> counts;
  for (AffineExpr upper : maps.addComposed(loop.upperBound()))
    for (AffineExpr lower : lowers) counts.push_back(ceilDiv(upper - lower, loop.step()));
  return pruneMin(maps.build(counts));
}

std::optional<uint64_t> getConstantTripCount(AffineForOp loop) {
  if (loop.hasConstantBounds())
    return tripCount(*loop.constantLower(), *loop.constantUpper(), loop.step());
  AffineMap counts = getTripCountMap(loop).map;
  auto isEmptyRange = [](AffineExpr count) { return count.isConstant() && count.value() <= 0; };
  if (std::ranges::any_of(counts.results(), isEmptyRange)) return 0;
  return counts.singleConstant();
}

std::optional<uint64_t> getConstantTripCount(ForOp loop) { return getConstantTripCount(*loop); }

std::optional<uint64_t> getConstantTripCount(Operation& loop) {
  if (auto affine = loop.as<AffineForOp>()) return getConstantTripCount(affine);
  const LoopLike* model = loop.as<LoopLike>();
  return model ? model->constantTripCount(loop) : std::nullopt;
}

}  // namespace minir
