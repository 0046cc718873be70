#include "transforms/loops/wavefront.h"

#include <numeric>
#include <vector>

#include "transforms/loops/band.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

constexpr size_t kDeepestWavefront = 4;
/// Of one loop, relative to the next one in.
constexpr int64_t kLargestWaveFactor = 8;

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

/// The bounds that normalizing and skewing will leave.
std::vector<LoopBounds> skewedBounds(Band band, Span<int64_t> factors) {
  std::vector<LoopBounds> bounds = mapToVector(band, LoopBounds::of);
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
  }
  for (size_t depth = 0; depth < factors.size(); ++depth)
    bounds.back().skew(bounds[depth].index, factors[depth]);
  return bounds;
}

OrRefusal<std::vector<int64_t>> planWavefront(Band band, PassContext& context) {
  if (band.size() < 2 || band.size() > kDeepestWavefront)
    return unsupported(band.empty() ? Location() : band.front().loc(),
                       "a wavefront takes from 2 to {} loops", kDeepestWavefront);
  if (auto reductions = planBandReordering(band, context); !reductions) return reductions.failure();
  for (AffineForOp loop : band)
    if (loop.step() > 1 && LoopBounds::of(loop).lower.map.numResults() > 1)
      return unsupported(loop.loc(), "the loop steps by {} from a maximum", loop.step());
  OrRefusal<std::vector<int64_t>> factors = findWaveFactors(band, context);
  if (!factors) return factors;
  std::vector<Variable> order(band.size(), band.size() - 1);
  std::iota(order.begin() + 1, order.end(), 0);
  if (!permutedBounds(skewedBounds(band, *factors), order, Budget()))
    return unsupported(band.front().loc(), "no affine bounds visit just the iterations of a wave");
  return factors;
}

/// The plan has answered what these steps would ask of the dependences.
std::optional<Refusal> applyWavefront(Band band, Span<int64_t> factors) {
  PassContext planned{.force = true, .remarks = Remarks(RemarkLevel::None)};
  planned.isTrial = true;
  for (AffineForOp loop : band)
    if (loop.step() > 1)
      if (auto refusal = normalizeAffineFor(loop, planned)) return refusal;
  for (size_t depth = 0; depth < factors.size(); ++depth)
    if (auto refusal =
            skewLoop(band.back(), band[depth].inductionVariable(), factors[depth], planned))
      return refusal;
  std::vector<int64_t> positions(band.size(), 0);
  std::iota(positions.begin(), positions.end() - 1, 1);
  return permuteLoops(band, positions, planned);
}

}  // namespace

std::optional<Refusal> runAsWavefront(Band band, PassContext& context) {
  auto factors = tryPlan(context, [&] { return planWavefront(band, context); });
  if (!factors) return factors.failure();
  context.remarks.done(band.front().loc(), "made a wavefront of {}, with the factors {}",
                       labelsOf(band), joined(*factors, ","));
  std::optional<Refusal> refusal;
  commit(*band.front(), context, [&] { refusal = applyWavefront(band, *factors); });
  return refusal;
}

}  // namespace minir
