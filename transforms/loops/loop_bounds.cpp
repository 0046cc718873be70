#include "transforms/loops/loop_bounds.h"

#include <algorithm>
#include <cstdlib>

#include "analysis/dependence/affine_system.h"
#include "analysis/loops/index_range.h"
#include "analysis/loops/loop_nest.h"
#include "ir/checked.h"
#include "ir/dominance.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

AppliedMap prunedBound(const AppliedMap& bound, BoundSide side) {
  if (bound.operands.empty() && bound.map.singleConstant()) return bound;
  return side == BoundSide::Lower ? pruneMax(bound) : pruneMin(bound);
}

}  // namespace

LoopBounds LoopBounds::of(AffineForOp loop) {
  AppliedMap lower = loop.lowerBound(), upper = loop.upperBound();
  dropFarLimits(lower, upper, loop.step());
  return {loop.inductionVariable(), prunedBound(lower, BoundSide::Lower),
          prunedBound(upper, BoundSide::Upper), loop.step()};
}

void LoopBounds::applyTo(AffineForOp loop) const {
  loop.setLowerBound(lower);
  loop.setUpperBound(upper);
  loop.setStep(step);
}

LoopBounds LoopBounds::substitute(Value* outer, const AppliedMap& meaning) const {
  auto substituted = [&](const AppliedMap& bound) {
    if (!contains(bound.operands, outer)) return bound;
    MapBuilder maps(outer->context());
    return maps.build(addReplacing(maps, bound, {outer}, maps.add(meaning)));
  };
  return {index, substituted(lower), substituted(upper), step};
}

AppliedMap LoopBounds::skew(Value* outer, int64_t factor) {
  MapBuilder maps(outer->context());
  AffineExpr offset = maps.dim(outer) * factor;
  for (AppliedMap* bound : {&lower, &upper})
    *bound =
        maps.build(mapToVector(maps.add(*bound), [&](AffineExpr end) { return end + offset; }));
  return maps.build({maps.dim(index) - offset});
}

bool isAvailableAt(Value* value, Operation& loop) {
  Operation* isolated = loop.enclosing(Trait::IsolatedFromAbove);
  if (isolated && !isolated->encloses(value)) return false;
  // The entry dominates all other blocks, so an argument of the function needs no dominator tree.
  Operation* user = value->parentRegion()->ancestorOf(&loop);
  if (user && value->parentBlock()->isEntry() && !user->block()->isEntry()) return true;
  return DominanceInfo().properlyDominates(value, &loop);
}

bool usesAnyOf(const AppliedMap& applied, ValueRange values) {
  return std::ranges::any_of(applied.operands, [&](Value* used) { return contains(values, used); });
}

std::vector<AffineExpr> addReplacing(MapBuilder& maps, const AppliedMap& applied,
                                     ValueRange indices, Span<AffineExpr> replacements) {
  auto dims = mapToVector(applied.dims(), [&](Value* value) {
    for (size_t position = 0; position < replacements.size(); ++position)
      if (indices[position] == value) return replacements[position];
    return maps.dim(value);
  });
  auto symbols = mapToVector(applied.symbols(), [&](Value* value) { return maps.symbol(value); });
  return mapToVector(applied.map.results(),
                     [&](AffineExpr result) { return substitute(result, dims, symbols); });
}

AffineExpr alignUp(AffineExpr least, AffineExpr start, int64_t step) {
  return step == 1 ? least : start + ceilDiv(least - start, step) * step;
}

std::optional<Refusal> checkFarFromLimits(const LoopBounds& bounds, int64_t scale) {
  Location loc = bounds.index->parentBlock()->parentOp()->loc();
  if (bounds.step > kLongestIndexDistance)
    return unsupported(loc, "the step {} is so large that new bounds may wrap around", bounds.step);
  int64_t farthest = (int64_t{1} << 61) / scale;
  for (const AppliedMap* bound : {&bounds.lower, &bounds.upper}) {
    IndexRanges ranges;
    for (Value* symbol : bound->symbols()) ranges.assume(symbol, {0, 0});
    for (AffineExpr end : bound->map.results())
      if (IndexRange range = ranges.of(end, *bound);
          range.most < -farthest || range.least > farthest)
        return unsupported(loc, "the bound {} is so large that new bounds may wrap around",
                           range.most < 0 ? range.least : range.most);
  }
  return std::nullopt;
}

std::optional<Refusal> checkFarFromLimits(AffineForOp loop, int64_t scale) {
  return checkFarFromLimits(LoopBounds::of(loop), scale);
}

std::optional<Refusal> checkTripCountFits(AffineForOp loop) {
  auto isSymbol = [&](Value* operand) { return isValidSymbol(operand, affineScope(*loop)); };
  if (std::ranges::all_of(loop->operands().dropBack(loop->numResults()), isSymbol))
    return std::nullopt;
  std::optional<Refusal> refusal = checkFarFromLimits(loop);
  return refusal && mayTripCountOverflow(loop) ? refusal : std::nullopt;
}

std::optional<Refusal> checkMultipleFits(Value* outer, int64_t factor, Operation& loop) {
  if (AffineForOp around = AffineForOp::ofInductionVariable(outer))
    if (auto refusal = checkFarFromLimits(around, std::abs(factor))) return refusal;
  // A variable that is far from 0 is left to `keepBoundsInRange`, which makes room for some skew.
  IndexRange range = IndexRanges(loop).of(outer);
  int64_t reach = range.mayBeFar() ? kFarIndex : std::max(-range.least, range.most);
  if ((CheckedInt(reach) * factor * 2).overflowed())
    return unsupported(loop.loc(), "{} times {} may not fit an index", factor, outer->label());
  return std::nullopt;
}

std::optional<Refusal> checkBoundsMayRunEarly(AffineForOp loop) {
  for (AffineMap map : {loop.lowerMap(), loop.upperMap()}) {
    if (std::ranges::all_of(map.results(), isPureAffine)) continue;
    AffineSystem system;
    system.flatten(loop.lowerMap(), loop.lowerOperands());
    system.flatten(loop.upperMap(), loop.upperOperands());
    for (const AffineSystem::SemiAffineTerm& term : system.semiAffineTerms())
      if (term.kind != NodeKind::Mul && !system.set.implies({term.rhs - 1}))
        return unsupported(
            loop.loc(),
            "a bound divides by a value that may be 0 when the loops around it do not run");
  }
  return std::nullopt;
}

std::optional<Refusal> checkSingleExpr(Operation& loop, const AppliedMap& bound, BoundSide side) {
  AppliedMap pruned = prunedBound(bound, side);
  if (pruned.map.numResults() == 1) return std::nullopt;
  for (Value* operand : pruned.operands)
    if (!isValidSymbol(operand, affineScope(loop)))
      return unsupported(
          loop.loc(), "the {} that varies with {}, which no affine map can compute with",
          side == BoundSide::Lower ? "lower bound is a maximum" : "upper bound is a minimum",
          operand->label());
  return std::nullopt;
}

AffineExpr toSingleExpr(MapBuilder& maps, Operation& place, const AppliedMap& bound,
                        BoundSide side) {
  AppliedMap pruned = prunedBound(bound, side);
  if (pruned.map.numResults() == 1) return maps.add(pruned).front();
  Builder builder = Builder::before(place);
  return maps.symbol(side == BoundSide::Lower ? createMax(builder, pruned)
                                              : createMin(builder, pruned));
}

void redefineIndex(Value* index, const AppliedMap& meaning) {
  Block* home = index->parentBlock();
  if (AffineForOp loop = AffineForOp::ofInductionVariable(index)) {
    std::vector<AffineForOp> nest = getPerfectlyNestedLoops(loop);
    for (AffineForOp inner : Span<AffineForOp>(nest).dropFront()) {
      if (contains(inner.inits(), index) || contains(home->back()->operands(), index)) break;
      if (contains(inner->operands(), index))
        LoopBounds::of(inner).substitute(index, meaning).applyTo(inner);
      home = &inner.body();
    }
  }
  std::vector<Use*> uses;
  for (Use& use : index->uses())
    if (home->ancestorOf(use.owner())) uses.push_back(&use);
  if (uses.empty()) return;
  Builder builder = Builder::atStart(*home);
  Value* old = createApply(builder, meaning);
  if (old != index && !old->name()) old->deriveName(index, "old");
  for (Use* use : uses) use->set(old);
}

}  // namespace minir
