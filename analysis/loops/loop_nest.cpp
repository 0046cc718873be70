#include "analysis/loops/loop_nest.h"

#include "ir/walk.h"

namespace minir {
namespace {

void gatherByDepth(Operation& op, size_t depth, std::vector<std::vector<AffineForOp>>& loops) {
  if (auto loop = op.as<AffineForOp>()) {
    if (depth == loops.size()) loops.emplace_back();
    loops[depth++].push_back(loop);
  }
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops()) gatherByDepth(nested, depth, loops);
}

/// The loop that is the whole body of `outer`; or null.
template <class Loop>
Loop onlyChildLoop(Loop outer) {
  Operation* first = outer.body().front();
  return first->next() == outer.body().back() ? first->as<Loop>() : Loop();
}

template <class Loop>
std::vector<Loop> perfectNestFrom(Loop outermost) {
  std::vector<Loop> nest;
  for (Loop loop = outermost; loop; loop = onlyChildLoop(loop)) nest.push_back(loop);
  return nest;
}

template <class Loop>
bool formPerfectNest(Span<Loop> loops) {
  for (size_t i = 1; i < loops.size(); ++i)
    if (onlyChildLoop(loops[i - 1]) != loops[i]) return false;
  return true;
}

}  // namespace

std::vector<std::vector<AffineForOp>> gatherLoops(Operation& root) {
  std::vector<std::vector<AffineForOp>> loops;
  gatherByDepth(root, 0, loops);
  return loops;
}

std::vector<AffineForOp> gatherOutermostLoops(Operation& root) {
  std::vector<AffineForOp> loops;
  walk(root, [&](Operation& op) {
    if (!op.is<AffineForOp>()) return WalkAction::Continue;
    loops.push_back(op.as<AffineForOp>());
    return WalkAction::Skip;
  });
  return loops;
}

std::vector<AffineForOp> gatherInnermostLoops(Operation& root) {
  // In the order of the text, a loop that has any inside it is followed by one of those.
  std::vector<AffineForOp> loops;
  for (AffineForOp loop : collect<AffineForOp>(root)) {
    if (!loops.empty() && loops.back()->contains(loop.op)) loops.pop_back();
    loops.push_back(loop);
  }
  return loops;
}

std::vector<AffineForOp> getPerfectlyNestedLoops(AffineForOp outermost) {
  return perfectNestFrom(outermost);
}
std::vector<ForOp> getPerfectlyNestedLoops(ForOp outermost) { return perfectNestFrom(outermost); }
bool isPerfectlyNested(Span<AffineForOp> loops) { return formPerfectNest(loops); }
bool isPerfectlyNested(Span<ForOp> loops) { return formPerfectNest(loops); }

}  // namespace minir
