#include "transforms/loops/remainder.h"

#include <algorithm>

#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/loops/loop_bounds.h"

namespace minir {
namespace {

bool isMultipleOf(AffineExpr count, int64_t factor) {
  return largestKnownDivisor(count) % factor == 0;
}

bool leavesNoRemainder(AffineForOp loop, int64_t factor) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) return *trips % factor == 0;
  return std::ranges::all_of(getTripCountMap(loop).map.results(),
                             [&](AffineExpr count) { return isMultipleOf(count, factor); });
}

AffineForOp splitConstantRange(AffineForOp loop, int64_t factor) {
  uint64_t trips = *getConstantTripCount(loop);
  // Unsigned, because the distance may not fit although the bound does.
  auto middle =
      static_cast<int64_t>(*loop.constantLower() + (trips - trips % factor) * loop.step());
  auto remainder = appendContinuation(*loop)->as<AffineForOp>();
  loop.setUpperBound(middle);
  remainder.setLowerBound(middle);
  return remainder;
}

}  // namespace

std::optional<Refusal> checkRemainderSplit(AffineForOp loop, int64_t factor) {
  if ((CheckedInt(loop.step()) * factor).overflowed())
    return unsupported(loop.loc(), "the step {} times {} does not fit an index", loop.step(),
                       factor);
  std::optional<Refusal> refusal = checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower);
  return refusal && !leavesNoRemainder(loop, factor) ? refusal : std::nullopt;
}

// Each upper bound of a `min` gives a place where the main loop would end, and the earliest counts.
// A lower bound cannot take a minimum, so each place gets a remainder loop. Two different places
// are a whole group apart, which leaves the later one's loop empty; of equal ones, only the first
// runs, because every loop also stops at the places before its own.
std::vector<AffineForOp> splitOffRemainder(AffineForOp loop, int64_t factor) {
  if (leavesNoRemainder(loop, factor)) return {};
  if (loop.hasConstantBounds()) return {splitConstantRange(loop, factor)};

  MapBuilder maps(loop->context());
  AppliedMap start = composeAffineMapAndOperands(pruneMax(loop.lowerBound()));
  AffineExpr lower = toSingleExpr(maps, *loop, start, BoundSide::Lower);
  std::vector<AffineExpr> uppers = maps.addComposed(pruneMin(loop.upperBound()));
  std::vector<AffineExpr> remainderUppers = uppers;
  std::vector<AffineExpr> mainUppers;
  std::vector<AffineForOp> remainders;
  for (AffineExpr upper : uppers) {
    AffineExpr trips = simplifyAffineExpr(ceilDiv(upper - lower, loop.step()));
    if (isMultipleOf(trips, factor)) {
      mainUppers.push_back(upper);
      continue;
    }
    AffineExpr middle = lower + floorDiv(trips, factor) * (factor * loop.step());
    auto remainder =
        appendContinuation(remainders.empty() ? *loop : *remainders.back())->as<AffineForOp>();
    remainder.setLowerBound(pruneMax(maps.build({lower, middle})));
    remainder.setUpperBound(maps.build(remainderUppers));
    remainders.push_back(remainder);
    remainderUppers.push_back(middle);
    mainUppers.push_back(middle);
  }
  loop.setUpperBound(maps.build(mainUppers));
  return remainders;
}

Operation* appendContinuation(Operation& loop) {
  CloneMap map;
  Operation* continuation = Builder::after(loop).clone(loop, map);
  loop.replaceAllUsesWith(continuation->results());
  for (unsigned i = 0; Use & init : continuation->as<LoopLike>()->inits(*continuation))
    init.set(loop.result(i++));
  return continuation;
}

}  // namespace minir
