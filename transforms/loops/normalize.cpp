// Normalizing: a loop comes to start at 0 and step by 1, so that its variable counts its trips.
//
//   affine.for %i = 2 to %n step 3 {       affine.for %i = 0 to (%n - 2) ceildiv 3 {
//                                      =>    %i_old = affine.apply (%i * 3 + 2)
//     func.call @visit(%i)                   func.call @visit(%i_old)
//
// Iterations keep their order, so no dependence test is needed.
#include <algorithm>
#include <vector>

#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

bool isNormalized(const LoopBounds& bounds) {
  return bounds.step == 1 && bounds.lower.map.singleConstant() == 0;
}

/// Known apart from the maps, because the distance between two constants may not fit an index.
std::optional<uint64_t> tripsBetweenConstants(const LoopBounds& bounds) {
  std::optional<int64_t> lower = bounds.lower.map.singleConstant();
  std::optional<int64_t> upper = bounds.upper.map.singleConstant();
  return lower && upper ? std::optional(tripCount(*lower, *upper, bounds.step)) : std::nullopt;
}

std::optional<Refusal> checkNormalizable(Operation& loop, const LoopBounds& bounds) {
  if (tripsBetweenConstants(bounds) > uint64_t{INT64_MAX})
    return unsupported(loop.loc(), "the trip count does not fit an index");
  return checkSingleExpr(loop, bounds.lower, BoundSide::Lower);
}

/// Rewrites the body for a variable that counts trips, and returns the bounds to go with that.
LoopBounds countTrips(Operation& loop, const LoopBounds& bounds, PassContext& context) {
  if (isNormalized(bounds)) return bounds;
  context.remarks.done(loop.loc(), "normalized {}", bounds.index->label());
  MapBuilder maps(loop.context());
  AffineExpr start = toSingleExpr(maps, loop, bounds.lower, BoundSide::Lower);
  std::vector<AffineExpr> trips = mapToVector(
      maps.add(bounds.upper), [&](AffineExpr end) { return ceilDiv(end - start, bounds.step); });
  if (std::optional<uint64_t> known = tripsBetweenConstants(bounds))
    trips = {maps.constant(static_cast<int64_t>(*known))};
  redefineIndex(bounds.index, maps.build({start + maps.dim(bounds.index) * bounds.step}));
  // Composed, so that a symbol which both bounds are computed from cancels and cannot overflow.
  return {bounds.index, AppliedMap::constant(loop.context(), 0),
          pruneMin(composeAffineMapAndOperands(maps.build(trips)))};
}

}  // namespace

std::optional<Refusal> normalizeAffineFor(AffineForOp loop, PassContext& context) {
  if (loop.step() == 1 && loop.constantLower() == 0) return std::nullopt;
  LoopBounds bounds = LoopBounds::of(loop);
  if (std::optional<Refusal> refusal = checkNormalizable(*loop, bounds)) return refusal;
  if (std::optional<Refusal> refusal = checkTripCountFits(loop)) return refusal;
  keepTripCountInRange(loop,
                       [&] { countTrips(*loop, LoopBounds::of(loop), context).applyTo(loop); });
  return std::nullopt;
}

std::optional<Refusal> normalizeAffineParallel(AffineParallelOp loop, PassContext& context) {
  std::vector<LoopBounds> all;
  for (Value* index : loop.inductionVariables()) {
    unsigned position = index->index();
    all.push_back(
        {index, loop.lowerBound(position), loop.upperBound(position), loop.step(position)});
    dropFarLimits(all.back().lower, all.back().upper, all.back().step);
    if (std::optional<Refusal> refusal = checkNormalizable(*loop, all.back())) return refusal;
    if (isNormalized(all.back()) || tripsBetweenConstants(all.back())) continue;
    if (std::optional<Refusal> refusal = checkFarFromLimits(all.back())) return refusal;
  }
  if (std::ranges::all_of(all, isNormalized)) return std::nullopt;
  auto rewrite = [&] {
    for (LoopBounds& bounds : all) bounds = countTrips(*loop, bounds, context);
    loop.setBounds(mapToVector(all, [](const LoopBounds& bounds) { return bounds.lower; }),
                   mapToVector(all, [](const LoopBounds& bounds) { return bounds.upper; }));
    loop.setSteps(std::vector<int64_t>(all.size(), 1));
  };
  keepBoundsInRange(*loop, rewrite, &context.memory().callGraph());
  return std::nullopt;
}

void normalizeLoops(Operation& root, bool promoteSingleIteration, PassContext& context) {
  std::vector<Operation*> loops;
  walk(root, [&](Operation& op) {
    if (op.is<AffineForOp>() || op.is<AffineParallelOp>()) loops.push_back(&op);
  });
  ConstantPool constants;
  auto normalize = [&](Operation& op) -> std::optional<Refusal> {
    auto loop = op.as<AffineForOp>();
    if (!loop) return normalizeAffineParallel(op.as<AffineParallelOp>(), context);
    Location loc = loop.loc();
    if (!promoteSingleIteration || !dissolveShortLoop(op, constants))
      return normalizeAffineFor(loop, context);
    context.remarks.done(loc, "replaced a loop of one trip by its body");
    return std::nullopt;
  };
  commit(root, [&] {
    for (Operation* loop : loops)
      if (auto refusal = normalize(*loop)) context.remarks.refused("normalize", *refusal);
  });
}

AffineForOp createCanonicalizedAffineForOp(Builder& builder, const AppliedMap& lower,
                                           const AppliedMap& upper, int64_t step) {
  return AffineForOp::create(builder, pruneMax(composeAffineMapAndOperands(lower)),
                             pruneMin(composeAffineMapAndOperands(upper)), step);
}

}  // namespace minir
