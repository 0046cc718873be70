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

template <class Loop>
std::vector<Loop> perfectNestFrom(Loop outermost) {
  std::vector<Loop> nest{outermost};
  for (Operation* inner = outermost.body().front(); isWholeBodyOf(*inner, *nest.back());
       inner = nest.back().body().front())
    nest.push_back(inner->as<Loop>());
  return nest;
}

template <class Loop>
bool formPerfectNest(Span<Loop> loops) {
  for (size_t i = 1; i < loops.size(); ++i)
    if (!isWholeBodyOf(*loops[i], *loops[i - 1])) return false;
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

bool isWholeBodyOf(const Operation& inner, const Operation& outer) {
  return &inner.kind() == &outer.kind() && inner.parentOp() == &outer && !inner.previous() &&
         inner.next() == inner.block()->back();
}

std::vector<AffineForOp> getPerfectlyNestedLoops(AffineForOp outermost) {
  return perfectNestFrom(outermost);
}
std::vector<ForOp> getPerfectlyNestedLoops(ForOp outermost) { return perfectNestFrom(outermost); }
bool isPerfectlyNested(Span<AffineForOp> loops) { return formPerfectNest(loops); }
bool isPerfectlyNested(Span<ForOp> loops) { return formPerfectNest(loops); }

}  // namespace minir
