#include "transforms/loops/guards.h"

#include <algorithm>
#include <vector>

#include "analysis/dependence/reached.h"
#include "analysis/loops/index_range.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/scf.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/support/conditions.h"

namespace minir {

void guardAgainstNoTrip(AffineForOp loop) {
  Builder builder = Builder::before(*loop);
  Value* lower = createMax(builder, loop.lowerBound());
  Value* runs =
      createCmpI(builder, IntPredicate::Slt, lower, createMin(builder, loop.upperBound()));
  runs->deriveName(loop.inductionVariable(), "runs");
  auto guard = IfOp::create(builder, runs, loop->results().types());
  loop->replaceAllUsesWith(guard->results());
  loop->moveTo(guard.thenBlock(), guard.thenBlock().front());
  if (loop->numResults() == 0) return;
  builder = Builder::atEnd(guard.thenBlock());
  YieldOp::create(builder, loop->results());
  builder = Builder::atEnd(guard.elseBlock());
  YieldOp::create(builder, loop.inits());
}

Value* computeTripCount(Builder& builder, AffineForOp loop) {
  Value* lower = createMax(builder, loop.lowerBound());
  Value* end = createBinary(builder, Opcode::MaxSI, createMin(builder, loop.upperBound()), lower);
  Value* length =
      constantInteger(lower) == 0 ? end : createBinary(builder, Opcode::SubI, end, lower);
  if (loop.step() == 1) return length;
  return createBinary(builder, Opcode::CeilDivUI, length, indexConstant(builder, loop.step()));
}

void absorbGuard(AffineForOp loop, PassContext& context) {
  Operation* last = loop.yield().previous();
  AffineIfOp guard = last ? last->as<AffineIfOp>() : AffineIfOp();
  if (!guard || guard.hasElse() || loop.step() != 1 || loop->numResults() > 0) return;
  for (Operation* op = last->previous(); op; op = op->previous())
    if (!isMemoryEffectFree(*op) || op->numRegions() > 0) return;

  MapBuilder maps(loop->context());
  Value* index = loop.inductionVariable();
  std::vector<AffineExpr> lowers = maps.add(loop.lowerBound());
  std::vector<AffineExpr> uppers = maps.add(loop.upperBound());
  std::vector<AffineExpr> others;
  for (unsigned number = 0; AffineExpr constraint : maps.addComposed(guard.constraints())) {
    if (guard.condition().isEquality(number++)) return;
    auto isFree = [&](AffineExpr rest) { return !usesAnyOf(maps.build({rest}), {index}); };
    if (isFree(constraint - maps.dim(index)))
      lowers.push_back(maps.dim(index) - constraint);
    else if (isFree(constraint + maps.dim(index)))
      uppers.push_back(constraint + maps.dim(index) + 1);
    else
      others.push_back(constraint);
  }
  LoopBounds narrowed{index, pruneMax(maps.build(lowers)), pruneMin(maps.build(uppers))};
  // The new bounds are computed even where the loop is empty.
  IndexRanges ranges(*loop);
  auto isUnfit = [&](Value* operand) {
    return loop->encloses(operand) ||
           (mayBeUnsetIn(*loop, operand, context) && !certainlyRuns(*loop));
  };
  for (const AppliedMap* bound : {&narrowed.lower, &narrowed.upper})
    if (ranges.mayOverflow(*bound) || !std::ranges::all_of(bound->map.results(), isPureAffine) ||
        std::ranges::any_of(bound->operands, isUnfit))
      return;
  narrowed.applyTo(loop);
  if (others.empty()) {
    Rewriter rewriter = Builder::before(*guard);
    rewriter.replace(*guard, rewriter.inlineBlock(guard.thenBlock(), {}));
    return;
  }
  requireNonNegative(guard, maps.build(others));
}

}  // namespace minir
