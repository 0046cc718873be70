// Polishing an innermost loop, once it is settled which one that is.
//
// If its iterations are independent, they are run as vectors. If each waits for the one before, as
// in a sum that has to stay in order, several iterations of an outer loop are run side by side:
//
//   for i:                             for i step 4:
//     for k:  y[i] += A[i, k]    =>      for k:  y0 += A[i, k];  y1 += A[i + 1, k];  ...
//
// Where the outer loop carries a dependence too, the side-by-side rows are staggered, as a
// wavefront.
#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"
#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

/// The independent chains of ops that keep a processor busy, and the rows of memory in which it can
/// fetch ahead at one time.
constexpr int64_t kMostChains = 8, kMostStreams = 24;
constexpr int64_t kMostJammedOps = 800;
constexpr int64_t kTermsAtOnce = 4;
constexpr double kFewestTermsToOverlap = 12;

/// How many copies of the body of the loop at `outer` are worth having.
int64_t jamFactor(const Kernel& kernel, Depth outer, int64_t wanted) {
  int64_t streams = 0;
  for (const Reference& reference : kernel.references) {
    auto leads = [&](const Reference& other) { return other.movesWith(reference); };
    streams += !reference.staysCloseIn(outer) && reference.variesWith(kernel.innermost()) &&
               &*std::ranges::find_if(kernel.references, leads) == &reference;
  }
  int64_t factor = std::min({wanted, kMostStreams / std::max<int64_t>(streams, 1),
                             kMostJammedOps / countOps(*kernel.loops[outer]),
                             static_cast<int64_t>(kernel.trips[outer].average)});
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(factor)));
}

/// Where each of the jammed sums runs along a row of its own, a compiler may gather one element of
/// every row into a vector, which is slow on many processors. Pieces of the rows load faster.
void vectorizeTerms(const Kernel& kernel, Depth outer, const Stretch& jammed, Script& script) {
  Depth inner = kernel.innermost();
  auto moves = [&](const Reference& each) { return each.variesWith(inner); };
  auto followsRow = [&](const Reference& each) {
    return !moves(each) || each.isContiguousIn(inner);
  };
  auto hasOwnRow = [&](const Reference& each) { return moves(each) && !each.staysCloseIn(outer); };
  int64_t lanes = std::min(kernel.lanes(), kTermsAtOnce);
  if (!kernel.isPlain || lanes < 2 || !std::ranges::all_of(kernel.references, followsRow) ||
      std::ranges::none_of(kernel.references, hasOwnRow))
    return;
  std::string reason =
      fmt::format("the terms come from the rows of {}", kernel.buffersWhere(hasOwnRow));
  for (AffineForOp loop : jammed.innermostLoops())
    if (loop->numResults() > 1 && estimateTrips(loop).average >= kFewestTermsToOverlap)
      script.take("vectorize", {{loop.inductionVariable()}}, fmt::format("{} ordered", lanes),
                  reason);
}

bool overlapChains(const Kernel& kernel, Script& script) {
  Depth inner = kernel.innermost();
  double chain = kernel.chainLatency(inner);
  if (inner == 0 || chain < kernel.work() * kLeastGain) return false;
  // The copies have to be of different sums. Short ones the processor overlaps by itself.
  Depth sums = std::min(kernel.firstOfInnerReductions(), inner);
  if (sums == 0 || kernel.iterations(sums) < kFewestTermsToOverlap) return false;
  Depth outer = sums - 1;
  int64_t factor = jamFactor(kernel, outer, kMostChains);
  if (factor < 2) return false;
  std::string reason =
      fmt::format("each iteration of {} waits {:.0f} cycles for the one before; {} chains overlap",
                  kernel.index(inner)->label(), chain, factor);
  auto jam = [&](AffineForOp loop) {
    AffineForOp around = loopsDownTo(loop)[outer];
    privatizeScalars(around, script);
    Stretch jammed(*around);
    if (!script.take("jam", {{around.inductionVariable()}}, std::to_string(factor), reason))
      return false;
    Stretch groups(*jammed.outermostLoops().front());
    carryAccumulators(groups, inner - outer, script);
    vectorizeTerms(kernel, outer, groups, script);
    script.finish(jammed);
    return true;
  };
  auto stagger = [&](AffineForOp loop) {
    std::vector<Value*> band = innerIndices(loop, 2);
    Stretch staggered(*AffineForOp::ofInductionVariable(band.front()));
    if (!script.take("tile", {{band.front()}}, std::to_string(kMostChains), reason) ||
        !script.take("wavefront", {band}, "", "each row runs a little behind the one above"))
      return false;
    script.finish(staggered);
    return true;
  };
  return script.attempt(kernel.loops.back(), jam) ||
         (chain >= 3 * kernel.work() && isWholeBodyOf(*kernel.loops[inner], *kernel.loops[outer]) &&
          script.attempt(kernel.loops.back(), stagger));
}

/// The variable of an outer loop at which the innermost loop writes what all its iterations read,
/// as `k` is in `D[i, j] = D[i, k] + ...`; or null.
Value* findPivot(const Kernel& kernel) {
  Depth inner = kernel.innermost();
  for (const Reference& store : kernel.references)
    for (const Reference& load : kernel.references) {
      if (!store.isWrite || load.isWrite || load.buffer != store.buffer || load.variesWith(inner) ||
          !store.variesWith(inner) || load.offset != store.offset)
        continue;
      for (Depth pivot = 0; pivot < inner; ++pivot) {
        std::vector<double> strides = store.strides;
        strides[pivot] += std::exchange(strides[inner], 0);
        if (strides == load.strides && !kernel.areEntangled(pivot, inner))
          return kernel.index(pivot);
      }
    }
  return nullptr;
}

bool vectorizeLoop(AffineForOp loop, const Kernel& kernel, Script& script) {
  return vectorizeAlongRows(loop.inductionVariable(), kernel.lanes(), kernel, kernel.innermost(),
                            script);
}

/// Index-set splitting: before and after the pivot, no iteration disturbs another.
bool splitAtPivot(const Kernel& kernel, Script& script) {
  Value* pivot = findPivot(kernel);
  auto asItIs = [&](AffineForOp loop) { return vectorizeLoop(loop, kernel, script); };
  if (!pivot || script.wouldWork(kernel.loops.back(), asItIs)) return false;
  size_t depth = loopsDownTo(AffineForOp::ofInductionVariable(pivot)).size() - 1;
  return script.attempt(kernel.loops.back(), [&](AffineForOp loop) {
    Stretch parts(*loop);
    constexpr std::string_view kReason = "only this iteration writes what the others read";
    if (!script.take("split",
                     {{loop.inductionVariable()}, {loopsDownTo(loop)[depth].inductionVariable()}},
                     "", kReason) ||
        !script.take("peel", {{parts.outermostLoops().back().inductionVariable()}}, "first 1",
                     kReason))
      return false;
    std::vector<AffineForOp> loops = parts.outermostLoops();
    if (!vectorizeLoop(loops.front(), kernel, script) ||
        !vectorizeLoop(loops.back(), kernel, script))
      return false;
    script.finish(parts);
    return true;
  });
}

bool runAsVectors(const Kernel& kernel, Script& script) {
  Depth inner = kernel.innermost();
  if (kernel.lanes() < 2 || kernel.trips[inner].average < static_cast<double>(kernel.lanes()))
    return false;
  // Vectors are loaded forward. A compiler may still find a way.
  auto goesBackward = [&](const Reference& each) { return each.strides[inner] < 0; };
  if (std::ranges::any_of(kernel.references, goesBackward)) return false;
  if (splitAtPivot(kernel, script)) return true;
  // If the loop around it adds into the same row, that row is loaded once for several terms.
  int64_t factor =
      inner > 0 && kernel.isReduction(inner - 1) && !kernel.areEntangled(inner - 1, inner)
          ? jamFactor(kernel, inner - 1, kTermsAtOnce)
          : 1;
  Stretch result(*kernel.loops[inner - (factor > 1)]);
  bool isJammed =
      factor > 1 && isWholeBodyOf(*kernel.loops[inner], *kernel.loops[inner - 1]) &&
      script.take("jam", {{kernel.index(inner - 1)}}, std::to_string(factor),
                  fmt::format("{} terms are added for each load and store of {}", factor,
                              kernel.buffersWhere([](const Reference& r) { return r.isWrite; })));
  if (!isJammed) result = Stretch(*kernel.loops.back());
  bool isVectorized = vectorizeLoop(result.innermostLoops().front(), kernel, script);
  script.finish(result);
  return isJammed || isVectorized;
}

}  // namespace

bool polishInnerLoop(const Kernel& kernel, Script& script) {
  Depth inner = kernel.innermost();
  if (kernel.suitsVectors(inner) ? runAsVectors(kernel, script) : overlapChains(kernel, script))
    return true;
  if (kernel.chainLatency(inner) > 0)
    script.giveUp(*kernel.loops.back(),
                  unprofitable(kernel.loops.back().loc(),
                               "each iteration of {} waits for the one before, and there is no "
                               "other work to overlap with that",
                               kernel.index(inner)->label()));
  return false;
}

}  // namespace minir::schedule
