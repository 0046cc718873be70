// Choosing the loops to run in parallel: in each nest, the outermost that can be and that has
// enough work to pay for starting threads. Where two tile loops both carry dependences, the tiles
// on each of their diagonals run in parallel, as a wavefront.
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

/// Starting and joining threads takes about as long as this many ops.
constexpr double kFewestParallelOps = 50'000;

/// How many ops run in one run of `op`.
double opsRun(Operation& op) {
  double count = 1;
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops()) count += opsRun(nested);
  auto loop = op.as<AffineForOp>();
  return loop ? count * estimateTrips(loop).average : count;
}

bool isWorthThreads(AffineForOp loop) {
  return opsRun(*loop) >= kFewestParallelOps && estimateTrips(loop).average >= 2;
}

bool parallelize(Value* index, Script& script) {
  return script.take("parallelize", {{index}}, "", "the outermost loop that carries no dependence");
}

bool parallelizeDiagonals(AffineForOp outer, Script& script) {
  std::vector<AffineForOp> band = getPerfectlyNestedLoops(outer);
  if (band.size() < 3 || band[0].step() == 1 || band[1].step() == 1) return false;
  // A diagonal has no more tiles than a row, so rows are better if they are free.
  if (wouldRunInParallel(band[1], script)) return false;
  return script.attempt(band[1], [&](AffineForOp inner) {
    return script.take("wavefront", {innerIndices(inner, 2)}, "",
                       "the tiles on a diagonal do not depend on each other") &&
           parallelize(inner.inductionVariable(), script);
  });
}

}  // namespace

void markParallelLoops(const Stretch& stretch, Script& script, ParallelMarks& marks) {
  for (AffineForOp loop : stretch.outermostLoops()) {
    if (!marks.obstacle)
      marks.obstacle = unprofitable(loop.loc(), "no loop has enough work to pay for threads");
    bool isParallel = loop->enclosing<AffineParallelOp>() != nullptr;
    if (!isParallel && opsRun(*loop) < kFewestParallelOps) continue;
    if (!isParallel && isWorthThreads(loop)) {
      isParallel = parallelize(loop.inductionVariable(), script);
      if (!isParallel && marks.obstacle->kind == RefusalKind::Unprofitable)
        marks.obstacle = script.lastRefusal();
    }
    if (isParallel || parallelizeDiagonals(loop, script))
      marks.hasAny = true;
    else
      markParallelLoops(Stretch(loop.body()), script, marks);
  }
}

bool wouldRunInParallel(AffineForOp loop, Script& script) {
  return isWorthThreads(loop) && script.wouldWork(loop, [&](AffineForOp copy) {
    return parallelize(copy.inductionVariable(), script);
  });
}

bool wouldGetThreads(AffineForOp nest, Script& script) {
  return script.wouldWork(nest, [&](AffineForOp copy) {
    ParallelMarks marks;
    markParallelLoops(Stretch(*copy), script, marks);
    return marks.hasAny;
  });
}

}  // namespace minir::schedule
