#include "transforms/loops/wavefront.h"

#include <numeric>
#include <utility>
#include <vector>

#include "transforms/loops/band.h"
#include "transforms/loops/permute.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

constexpr size_t kDeepestWavefront = 4;
/// Of one loop, relative to the next one in.
constexpr int64_t kLargestWaveFactor = 8;

struct WavefrontPlan {
  std::vector<int64_t> factors;
  /// Variables that get a new meaning, one after another, each with its old value in terms of that.
  std::vector<std::pair<Value*, AppliedMap>> meanings;
  std::vector<LoopBounds> skewed;  ///< The bounds that go with those, in the old order.
  PermutePlan permutation;
};

/// For each loop, the number that counts its trips: its variable, unless it has a step.
std::vector<AffineExpr> countersOf(Band band, MapBuilder& maps) {
  return mapToVector(band, [&](AffineForOp loop) {
    AffineExpr index = maps.dim(loop.inductionVariable());
    if (loop.step() == 1) return index;
    return floorDiv(index - maps.add(LoopBounds::of(loop).lower).front(), loop.step());
  });
}

/// Within a wave the outer loops run backward here, so any dependence within one is reversed.
std::optional<Conflict> findWithinWaves(Band band, Span<int64_t> factors,
                                        const Dependences& dependences) {
  MapBuilder maps(band.front()->context());
  std::vector<AffineExpr> counters = countersOf(band, maps), time = {counters.back()};
  for (size_t depth = 0; depth < factors.size(); ++depth) {
    time.front() = time.front() + counters[depth] * factors[depth];
    time.push_back(-counters[depth]);
  }
  return findReversedAt(dependences, maps.build(time));
}

/// Starts from large factors, and lowers each in turn, from the inside out.
OrRefusal<std::vector<int64_t>> findWaveFactors(Band band, PassContext& context) {
  std::vector<int64_t> factors(band.size() - 1, kLargestWaveFactor);
  for (size_t depth = factors.size() - 1; depth-- > 0;) factors[depth] *= factors[depth + 1];
  Dependences dependences(context.memory(), *band.front());
  if (std::optional<Conflict> conflict = findWithinWaves(band, factors, dependences)) {
    if (context.force) return std::vector<int64_t>(factors.size(), 1);
    Refusal refusal = conflict->toRefusal(band.front().loc());
    refusal.reason += fmt::format(", even if each loop is skewed by {}", kLargestWaveFactor);
    return refusal;
  }
  for (size_t depth = factors.size(); depth-- > 0;) {
    int64_t enough = factors[depth];
    for (factors[depth] = 0; factors[depth] < enough; ++factors[depth])
      if (!findWithinWaves(band, factors, dependences)) break;
  }
  return factors;
}

/// Has each loop with a step count its trips, and skews the last loop by the others.
void planSkews(Band band, WavefrontPlan& plan) {
  std::vector<LoopBounds>& bounds = plan.skewed = mapToVector(band, LoopBounds::of);
  for (size_t depth = 0; depth < bounds.size(); ++depth) {
    LoopBounds& loop = bounds[depth];
    if (loop.step == 1) continue;
    MapBuilder maps(loop.index->context());
    AffineExpr lower = maps.add(loop.lower).front();
    AppliedMap old = maps.build({lower + maps.dim(loop.index) * loop.step});
    auto tripsTo = [&](AffineExpr upper) { return ceilDiv(upper - lower, loop.step); };
    loop = {loop.index, maps.build({maps.constant(0)}),
            maps.build(mapToVector(maps.add(loop.upper), tripsTo))};
    for (size_t inner = depth + 1; inner < bounds.size(); ++inner)
      bounds[inner] = bounds[inner].substitute(loop.index, old);
    plan.meanings.emplace_back(loop.index, old);
  }
  LoopBounds& last = bounds.back();
  for (size_t depth = 0; depth < plan.factors.size(); ++depth)
    if (plan.factors[depth] != 0)
      plan.meanings.emplace_back(last.index, last.skew(bounds[depth].index, plan.factors[depth]));
}

OrRefusal<WavefrontPlan> planWavefront(Band band, PassContext& context) {
  if (band.size() < 2 || band.size() > kDeepestWavefront)
    return unsupported(band.empty() ? Location() : band.front().loc(),
                       "a wavefront takes from 2 to {} loops", kDeepestWavefront);
  OrRefusal<std::vector<Reduction>> reductions = planBandReordering(band, context);
  if (!reductions) return reductions.failure();
  for (AffineForOp loop : band)
    if (loop.step() > 1 && LoopBounds::of(loop).lower.map.numResults() > 1)
      return unsupported(loop.loc(), "the loop steps by {} from a maximum", loop.step());
  OrRefusal<std::vector<int64_t>> factors = findWaveFactors(band, context);
  if (!factors) return factors.failure();
  // The multiples are added up, so each has to leave room for the others.
  int64_t total = std::accumulate(factors->begin(), factors->end(), int64_t{0});
  for (size_t depth = 0; depth < factors->size(); ++depth)
    if ((*factors)[depth] != 0)
      if (auto refusal = checkMultipleFits(band[depth].inductionVariable(), total, *band.back()))
        return *refusal;
  WavefrontPlan plan{.factors = std::move(*factors)};
  planSkews(band, plan);
  std::vector<Variable> order(band.size(), band.size() - 1);
  std::iota(order.begin() + 1, order.end(), 0);
  std::optional<std::vector<LoopBounds>> loops = permutedBounds(plan.skewed, order, Budget());
  if (!loops)
    return unsupported(band.front().loc(), "no affine bounds visit just the iterations of a wave");
  // There are as many waves as the longest loop has trips, even if another loop has none.
  OrRefusal<EarlyBoundsGuard> guard =
      planEarlyBounds(band, [](size_t) { return true; }, context, /*mindsLength=*/true);
  if (!guard) return guard.failure();
  plan.permutation = {std::move(*loops), std::move(*reductions), std::move(*guard)};
  return plan;
}

void applyWavefront(Band band, const WavefrontPlan& plan) {
  for (const auto& [index, meaning] : plan.meanings) redefineIndex(index, meaning);
  for (size_t depth = 0; depth < band.size(); ++depth) plan.skewed[depth].applyTo(band[depth]);
  applyPermute(band, plan.permutation);
}

}  // namespace

std::optional<Refusal> runAsWavefront(Band band, PassContext& context) {
  OrRefusal<WavefrontPlan> plan = tryPlan(context, [&] { return planWavefront(band, context); });
  if (!plan) return plan.failure();
  context.remarks.done(band.front().loc(), "made a wavefront of {}, with the factors {}",
                       labelsOf(band), joined(plan->factors, ","));
  commit(*band.front(), context, [&] {
    keepBoundsInRange(
        *band.front(), [&] { applyWavefront(band, *plan); }, &context.memory().callGraph(),
        plan->permutation.guard.untested);
  });
  return std::nullopt;
}

}  // namespace minir
