// Nests that stream over more data than the cache holds spend their time waiting for memory. Two
// recipes let them do more with each row while it is there.
//
// Neighbours that stream over the same buffer are fused, row by row. And where a time loop repeats
// the stream, as in a stencil, its steps are skewed and tiled, so that several of them pass over a
// few rows before the next rows are fetched:
//
//   for t:                            for t_tile step 8, for i_tile step 8:
//     for i: B[i, :] = f(A)     =>      for t, for i:
//     for i: A[i, :] = f(B)               B[i - 2t, :] = f(A);   A[i - 2t - 1, :] = f(B)
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"
#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

constexpr int64_t kLargestSkew = 4;
constexpr double kFewestTimeSteps = 4, kMostTimeSteps = 32;

/// None, if an op such as `scf.if` stands between `loop` and one of them.
std::vector<Kernel> kernelsIn(AffineForOp loop, Script& script) {
  std::vector<Kernel> kernels;
  for (AffineForOp innermost : gatherInnermostLoops(*loop)) {
    if (!contains(loopsDownTo(innermost), loop)) return {};
    kernels.emplace_back(innermost, script.machine, script.context());
  }
  return kernels;
}

/// A buffer that both loops pass over row by row, and that is gone from the cache in between.
Value* findSharedStream(AffineForOp first, AffineForOp second, Script& script) {
  Depth depth = loopsDownTo(first).size() - 1;
  if (script.hasFinished(first) || script.hasFinished(second)) return nullptr;
  std::vector<Kernel> earlier = kernelsIn(first, script), later = kernelsIn(second, script);
  double room = script.machine.cache2.room();
  for (const Kernel& a : earlier)
    for (const Kernel& b : later) {
      if (a.innermost() == depth || b.innermost() == depth || a.footprintFrom(depth) <= room ||
          a.footprintFrom(depth + 1) + b.footprintFrom(depth + 1) > room)
        continue;
      for (const Reference& mine : a.references)
        for (const Reference& theirs : b.references)
          if (mine.buffer == theirs.buffer && !mine.staysCloseIn(depth) &&
              mine.strides[depth] == theirs.strides[depth])
            return mine.buffer;
    }
  return nullptr;
}

bool fuseRows(AffineForOp first, AffineForOp second, std::string_view reason, Script& script) {
  return script.take("fuse", {{first.inductionVariable()}, {second.inductionVariable()}},
                     "1 shift guarded", reason);
}

/// Whether threads are asked for, and no loop around this one takes them.
bool hasThreadsToUse(AffineForOp loop, Script& script) {
  if (!script.machine.parallel || loop->enclosing<AffineParallelOp>()) return false;
  return std::ranges::none_of(loopsDownTo(loop), [&](AffineForOp around) {
    return around != loop && wouldRunInParallel(around, script);
  });
}

/// Whether one of the two would get threads, and their fusion would not.
bool fusionLosesThreads(AffineForOp first, AffineForOp second, Script& script) {
  if (!hasThreadsToUse(first, script)) return false;
  if (!wouldRunInParallel(second, script) && !wouldRunInParallel(first, script)) return false;
  return !script.wouldWork(first, second, [&](AffineForOp fused, AffineForOp other) {
    return fuseRows(fused, other, "", script) && wouldRunInParallel(fused, script);
  });
}

std::vector<AffineForOp> loopsDirectlyIn(Span<Operation*> ops) {
  std::vector<AffineForOp> loops;
  for (Operation* op : ops)
    if (auto loop = op->as<AffineForOp>()) loops.push_back(loop);
  return loops;
}

/// How a time loop is cut: into so many steps, and its outer loops over space into these lengths.
struct TimeTile {
  double steps = 0;
  std::vector<double> lengths;
};

/// The bytes that all kernels together touch from the loop at `depth` in; each buffer counts once.
double jointFootprint(Span<Kernel> kernels, Depth depth) {
  std::vector<Value*> seen;
  double bytes = 0;
  for (const Kernel& kernel : kernels)
    for (const Reference& reference : kernel.references) {
      if (contains(seen, reference.buffer)) continue;
      seen.push_back(reference.buffer);
      bytes += depth == kernel.loops.size() ? reference.elementBytes
                                            : kernel.footprintFrom(reference, depth);
    }
  return bytes;
}

/// Cuts as few loops over space as it can. A tile leans by `skew` with each step, and what it
/// covers in all has to stay in the cache.
std::optional<TimeTile> chooseTimeTile(Span<Kernel> kernels, Depth time, double skew,
                                       const ScheduleOptions& machine) {
  const Kernel& first = kernels.front();
  size_t dims = first.innermost() - time;
  double room = (dims == 1 ? machine.cache : machine.cache2).room();
  if (jointFootprint(kernels, time + 1) <= room) return std::nullopt;
  for (size_t cut = 1; cut <= dims; ++cut) {
    double slabs = room / jointFootprint(kernels, time + 1 + cut);
    for (double steps = std::min(kMostTimeSteps, first.trips[time].average);
         steps >= kFewestTimeSteps; steps = std::ceil(steps * 3 / 4)) {
      // The last loop that is cut gets all the room that short outer ones leave.
      TimeTile tile{steps, std::vector<double>(cut - 1, skew)};
      double length = std::floor(slabs / std::pow(skew * (steps + 1), cut - 1) - skew * steps);
      double least = cut == dims ? 4 * static_cast<double>(first.lanes()) : skew;
      if (length < least) continue;
      tile.lengths.push_back(std::floor(length / least) * least);
      return tile;
    }
  }
  return std::nullopt;
}

bool followTimeTile(AffineForOp time, const TimeTile& tile, int64_t skew, Script& script) {
  size_t cut = tile.lengths.size();
  for (;;) {
    std::vector<AffineForOp> sweeps = Stretch(time.body()).outermostLoops();
    if (sweeps.size() == 1) break;
    if (!script.take("fuse", {{sweeps[0].inductionVariable()}, {sweeps[1].inductionVariable()}},
                     fmt::format("{} shift guarded", cut), "one sweep does a whole time step"))
      return false;
  }
  std::vector<AffineForOp> band = getPerfectlyNestedLoops(time);
  if (band.size() <= cut) return false;
  std::vector<Value*> indices = innerIndices(band[cut], cut + 1);
  for (Value* index : Span<Value*>(indices).dropFront())
    if (!script.take("skew", {{index}, {indices.front()}}, std::to_string(skew),
                     "no step needs what lies ahead of the step before"))
      return false;
  std::string sizes = fmt::format("{:.0f}", tile.steps);
  for (double length : tile.lengths) sizes += fmt::format(",{:.0f}", length);
  if (!script.take("tile", {indices}, sizes,
                   fmt::format("{:.0f} steps pass over what is in the cache", tile.steps)))
    return false;
  if (gatherInnermostLoops(*band[cut]).front() == band[cut])
    script.take("fission", {{indices.back()}}, "", "the conditions become bounds again");
  return true;
}

}  // namespace

bool tileInTime(AffineForOp time, Script& script) {
  Depth depth = loopsDownTo(time).size() - 1;
  std::vector<Kernel> kernels = kernelsIn(time, script);
  if (kernels.empty()) return false;
  for (const Kernel& kernel : kernels) {
    auto repeats = [&](const Reference& reference) {
      return !reference.variesWith(depth) || !reference.variesWith(kernel.innermost());
    };
    bool isStream = kernel.suitsVectors(kernel.innermost()) || script.machine.parallel;
    if (!isStream || kernel.innermost() <= depth ||
        kernel.loops.size() != kernels.front().loops.size() || kernel.isReduction(depth) ||
        !std::ranges::all_of(kernel.references, repeats))
      return false;
  }
  // If the sweeps would get threads, the tiles have to.
  bool needsThreads = hasThreadsToUse(time, script) && wouldGetThreads(time, script);
  for (int64_t skew = 1; skew <= kLargestSkew; ++skew) {
    std::optional<TimeTile> tile =
        chooseTimeTile(kernels, depth, static_cast<double>(skew), script.machine);
    if (!tile) return false;
    auto follow = [&](AffineForOp loop) { return followTimeTile(loop, *tile, skew, script); };
    auto keepsThreads = [&](AffineForOp loop) {
      return follow(loop) && wouldGetThreads(loopsDownTo(loop)[depth], script);
    };
    if ((!needsThreads || script.wouldWork(time, keepsThreads)) && script.attempt(time, follow))
      return true;
  }
  return false;
}

void fuseStreams(const Stretch& stretch, Script& script) {
  std::vector<AffineForOp> loops = loopsDirectlyIn(stretch.ops());
  for (size_t next = 1; next < loops.size(); ++next) {
    AffineForOp first = loops[next - 1], second = loops[next];
    if (countOps(*first) + countOps(*second) > kMostOpsOfNest) continue;
    Value* stream = findSharedStream(first, second, script);
    if (!stream || fusionLosesThreads(first, second, script)) continue;
    std::string reason =
        fmt::format("each row of {} is used twice while it is in the cache", stream->label());
    if (fuseRows(first, second, reason, script)) loops[next] = first;
  }
}

}  // namespace minir::schedule
