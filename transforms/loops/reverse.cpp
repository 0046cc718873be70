#include "transforms/loops/reverse.h"

#include <algorithm>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/index_range.h"
#include "transforms/loops/band.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

OrRefusal<std::vector<Reduction>> planReversal(AffineForOp loop, PassContext& context) {
  if (auto refusal = checkGivesNoSymbol(*loop)) return *refusal;
  if (auto refusal = checkFarFromLimits(loop)) return *refusal;
  if (auto refusal = checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower)) return *refusal;
  if (auto refusal = checkSingleExpr(*loop, loop.upperBound(), BoundSide::Upper)) return *refusal;
  OrRefusal<std::vector<Reduction>> reductions = matchAllReorderable(loop, context);
  if (context.force) return reductions ? reductions : std::vector<Reduction>();
  if (!reductions) return reductions;
  std::optional<Conflict> conflict =
      Dependences(context.memory(), *loop).findCarriedInMemory(*loop);
  if (!conflict) return reductions;
  conflict->finding = Conflict::Finding::IsReversed;
  return conflict->toRefusal(loop.loc());
}

void mirrorIndex(AffineForOp loop) {
  MapBuilder maps(loop->context());
  AffineExpr lower = toSingleExpr(maps, *loop, loop.lowerBound(), BoundSide::Lower);
  AffineExpr upper = toSingleExpr(maps, *loop, loop.upperBound(), BoundSide::Upper);
  AffineExpr last = alignUp(upper, lower, loop.step()) - loop.step();
  Value* index = loop.inductionVariable();
  // The sum of the first and the last index may not fit, if they are far from 0. The loop then
  // counts from 0.
  if (IndexRanges(*loop).of(index).mayBeFar()) {
    loop.setLowerBound(0);
    loop.setUpperBound(maps.build({upper - lower}));
    lower = maps.constant(0);
  }
  redefineIndex(index, maps.build({last - (maps.dim(index) - lower)}));
}

}  // namespace

std::optional<Refusal> reverseLoop(AffineForOp loop, PassContext& context) {
  auto reductions = tryPlan(context, [&] { return planReversal(loop, context); });
  if (!reductions) return reductions.failure();
  context.remarks.done(loop.loc(), "reversed {}", loop.inductionVariable()->label());
  commit(*loop, context, [&] {
    keepTripCountInRange(loop, [&] {
      std::ranges::for_each(*reductions, allowRegrouping);
      mirrorIndex(loop);
    });
  });
  return std::nullopt;
}

}  // namespace minir
