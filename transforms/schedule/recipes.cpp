#include "transforms/schedule/recipes.h"

#include <algorithm>

#include "analysis/loops/loop_nest.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/walk.h"

namespace minir::schedule {
namespace {

constexpr double kFewestCarriedTrips = 8;

}  // namespace

std::vector<Value*> innerIndices(AffineForOp innermost, size_t count) {
  std::vector<AffineForOp> loops = loopsDownTo(innermost);
  return mapToVector(Span<AffineForOp>(loops).dropFront(loops.size() - count),
                     [](AffineForOp loop) { return loop.inductionVariable(); });
}

bool isolate(AffineForOp innermost, size_t count, Script& script) {
  AffineForOp inner = innermost;
  for (; count > 1; --count, inner = inner->parentOp()->as<AffineForOp>()) {
    auto outer = inner->parentOp()->as<AffineForOp>();
    if (!outer) return false;
    if (isWholeBodyOf(*inner, *outer)) continue;
    Value* index = inner.inductionVariable();
    if (!script.take("fission", {{outer.inductionVariable()}, {index}}, "",
                     fmt::format("{} was not the whole body", index->label())))
      return false;
  }
  return true;
}

bool reorder(AffineForOp innermost, Span<size_t> order, std::string_view reason, Script& script) {
  std::vector<Value*> indices = innerIndices(innermost, order.size());
  // Loops that keep their places, at either end, are left out of the step.
  size_t first = 0, end = order.size();
  while (first < end && order[first] == first) ++first;
  while (first < end && order[end - 1] == end - 1) --end;
  std::vector<Value*> wanted =
      mapToVector(order.slice(first, end - first), [&](size_t loop) { return indices[loop]; });
  return wanted.empty() || script.take("permute", {wanted}, "", reason);
}

bool vectorizeAlongRows(Value* index, int64_t lanes, const Kernel& kernel, Depth depth,
                        Script& script) {
  auto moves = [&](const Reference& each) { return each.variesWith(depth); };
  return script.take("vectorize", {{index}}, std::to_string(lanes),
                     fmt::format("it runs along the rows of {}", kernel.buffersWhere(moves)));
}

void privatizeScalars(AffineForOp loop, Script& script) {
  std::vector<Value*> scalars;
  for (AffineStoreOp store : collect<AffineStoreOp>(*loop))
    if (store.mapOperands().empty() && !loop->encloses(store.buffer()) &&
        store.buffer()->definedBy<Allocation>() && !contains(scalars, store.buffer()))
      scalars.push_back(store.buffer());
  // A copy for each iteration needs a bound on their number; one that each allocates does not.
  for (Value* scalar : scalars)
    for (std::string_view form : {"expand", ""})
      if (script.take("privatize", {{scalar}, {loop.inductionVariable()}}, form,
                      "iterations that run side by side each need their own"))
        break;
}

void carryAccumulators(const Stretch& stretch, size_t levels, Script& script) {
  for (AffineForOp innermost : stretch.innermostLoops()) {
    std::vector<AffineForOp> loops = loopsDownTo(innermost);
    // A short loop, such as a corner that jamming has left, gains nothing.
    if (levels == 1 && estimateTrips(innermost).average < kFewestCarriedTrips) continue;
    for (size_t level = 1; level <= std::min(levels, loops.size()); ++level)
      if (!script.take("carry", {{loops[loops.size() - level].inductionVariable()}}, "",
                       "what the loop updates stays in registers"))
        break;
  }
}

}  // namespace minir::schedule
