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

bool parallelize(Value* index, Script& script) {
  return script.take("parallelize", {{index}}, "", "the outermost loop that carries no dependence");
}

bool parallelizeDiagonals(AffineForOp outer, Script& script) {
  std::vector<AffineForOp> band = getPerfectlyNestedLoops(outer);
  if (band.size() < 3 || band[0].step() == 1 || band[1].step() == 1) return false;
  return script.attempt(band[1], [&](AffineForOp inner) {
    return script.take("wavefront", {innerIndices(inner, 2)}, "",
                       "the tiles on a diagonal do not depend on each other") &&
           parallelize(inner.inductionVariable(), script);
  });
}

}  // namespace

void markParallelLoops(const Stretch& stretch, Script& script) {
  for (AffineForOp loop : stretch.outermostLoops()) {
    if (opsRun(*loop) < kFewestParallelOps || loop->enclosing<AffineParallelOp>()) continue;
    if (estimateTrips(loop).average >= 2 && parallelize(loop.inductionVariable(), script)) continue;
    if (!parallelizeDiagonals(loop, script)) markParallelLoops(Stretch(loop.body()), script);
  }
}

}  // namespace minir::schedule
