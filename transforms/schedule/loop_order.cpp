// Choosing the innermost loop: the one along which memory is contiguous and no iteration waits for
// the one before. What stands between it and the body is split off first.
//
//   for j:                                   for j:  R[j] = 0
//     R[j] = 0                        =>     for i:
//     for i:  R[j] += Q[i] * A[i, j]           for j_2:  R[j_2] += Q[i] * A[i, j_2]
//
// Where no loop suits all buffers, as in a transposition, the two best are tiled.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

/// A panel narrower than this many cache lines is not fetched ahead, and gains nothing.
constexpr double kFewestLinesOfPanel = 8;

LoopOrder withLast(const Kernel& kernel, Depth last) {
  LoopOrder order = kernel.presentOrder();
  std::rotate(order.begin() + last, order.begin() + last + 1, order.end());
  return order;
}

std::string explainOrder(const Kernel& kernel, Depth last) {
  auto gains = [&](const Reference& reference) {
    return reference.staysCloseIn(last) && !reference.staysCloseIn(kernel.innermost());
  };
  if (std::ranges::any_of(kernel.references, gains))
    return fmt::format("the innermost loop no longer jumps from row to row of {}",
                       kernel.buffersWhere(gains));
  return kernel.chainLatency(kernel.innermost()) > kernel.chainLatency(last)
             ? "no iteration of the innermost loop waits for the one before"
             : "the innermost loop is longer, and finds more in the cache";
}

/// If an outer loop sweeps over more than the cache holds, again and again, lets it do all its
/// sweeps on one panel of columns before the next.
void cutIntoColumnPanels(const Kernel& kernel, Depth column, Script& script) {
  const CacheLevel& cache = script.machine.cache2;
  if (column == 0 || !isWholeBodyOf(*kernel.loops[column], *kernel.loops[column - 1])) return;
  double swept = 0, elementBytes = 1;
  for (const Reference& reference : kernel.references) {
    if (reference.variesWith(column - 1) || !reference.variesWith(column) || reference.isWrite)
      continue;
    swept += kernel.footprintFrom(reference, column);
    elementBytes = reference.elementBytes;
  }
  if (swept <= cache.room()) return;
  double line = static_cast<double>(cache.lineBytes) / elementBytes;
  double lines = std::floor(kernel.trips[column].average * cache.room() / swept / line);
  if (lines < kFewestLinesOfPanel) return;
  script.attempt(kernel.loops[column], [&](AffineForOp loop) {
    privatizeScalars(loop, script);
    if (!script.take("tile", {{loop.inductionVariable()}}, fmt::format("{:.0f}", lines * line),
                     "a panel of so many columns fits in the second level of cache"))
      return false;
    return reorder(loop->parentOp()->as<AffineForOp>(), {1, 0},
                   "a panel is finished before the next is read", script);
  });
}

bool moveInnermost(AffineForOp innermost, size_t count, size_t staying, std::string_view reason,
                   Script& script) {
  std::vector<size_t> order;
  for (size_t loop = 1; loop < count; ++loop) order.push_back(loop);
  order.insert(order.end() - staying, 0);
  return isolate(innermost, count, script) && reorder(innermost, order, reason, script);
}

}  // namespace

bool chooseLoopOrder(const Kernel& kernel, Script& script) {
  double present = kernel.cycles(kernel.presentOrder());
  std::vector<std::pair<double, Depth>> better;
  auto jumpsIn = [&](Depth loop) {
    return std::ranges::count_if(kernel.references,
                                 [&](const Reference& each) { return !each.staysCloseIn(loop); });
  };
  for (Depth loop = 0; loop < kernel.innermost(); ++loop) {
    // To be rid of a chain is not worth more jumps, since jamming can overlap chains instead.
    if (kernel.chainLatency(loop) > 0 || kernel.rewrites(loop) ||
        jumpsIn(loop) > jumpsIn(kernel.innermost()))
      continue;
    if (double cycles = kernel.cycles(withLast(kernel, loop)); cycles * kLeastGain < present)
      better.emplace_back(cycles, loop);
  }
  std::ranges::sort(better);
  AffineForOp innermost = kernel.loops.back();
  for (Depth last : mapToVector(better, [](auto each) { return each.second; })) {
    size_t count = kernel.loops.size() - last;
    std::string reason = explainOrder(kernel, last);
    auto recipe = [&](AffineForOp loop) {
      cutIntoColumnPanels(Kernel(loop, script.machine, script.context()), last, script);
      return moveInnermost(loop, count, 0, reason, script);
    };
    if (script.attempt(innermost, recipe)) return true;
  }
  return false;
}

bool tileTransposition(const Kernel& kernel, Script& script) {
  Depth inner = kernel.innermost();
  const CacheLevel& cache = script.machine.cache;
  auto line = static_cast<double>(cache.lineBytes);
  if (kernel.chainLatency(inner) > 0 || kernel.footprintFrom(inner) <= cache.room()) return false;
  for (const Reference& reference : kernel.references) {
    if (std::abs(reference.strides[inner]) < line) continue;
    for (Depth along = inner; along-- > 0;) {
      if (!reference.variesWith(along) || !reference.staysCloseIn(along)) continue;
      auto size = static_cast<int64_t>(std::max(2 * line / reference.elementBytes, 2.0));
      std::string reason =
          fmt::format("{} is walked down its columns; a tile uses up its lines", reference.label);
      return script.attempt(kernel.loops.back(), [&](AffineForOp loop) {
        return moveInnermost(loop, inner - along + 1, 1, reason, script) &&
               script.take("tile", {innerIndices(loop, 2)}, fmt::format("{0},{0}", size), reason);
      });
    }
  }
  return false;
}

}  // namespace minir::schedule
