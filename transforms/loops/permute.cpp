// Permuting: the loops of a band change places. Unless it is a rectangle, they get new bounds.
//
//   affine.for %i = 0 to %n {              affine.for %j = 0 to %n {
//     affine.for %j = 0 to %i + 1 {   =>     affine.for %i = %j to %n {
//
// It is legal if no dependence is reversed; distance (1, -1) would become (-1, 1).
#include "transforms/loops/permute.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"
#include "transforms/loops/band.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/privatize.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// The scan knows only steps of 1, so a loop with another moves up to its own next value.
std::optional<LoopBounds> withOwnStep(LoopBounds scanned, const LoopBounds& own,
                                      ValueRange inside) {
  if (own.step == 1) return scanned;
  if (own.lower.map.numResults() > 1 || usesAnyOf(own.lower, inside)) return std::nullopt;
  MapBuilder maps(own.index->context());
  AffineExpr start = maps.add(own.lower).front();
  scanned.lower = maps.build(mapToVector(
      maps.add(scanned.lower), [&](AffineExpr least) { return alignUp(least, start, own.step); }));
  return scanned;
}

std::optional<Refusal> checkPermutedOrder(Band band, Span<Variable> order, PassContext& context,
                                          const Budget& budget) {
  Dependences dependences(context.memory(), *band.front());
  dependences.budget = budget;
  if (!dependences.findUnpermutable(opsOf(band))) return std::nullopt;
  std::vector<Value*> time =
      mapToVector(order, [&](Variable loop) { return band[loop].inductionVariable(); });
  std::optional<Conflict> conflict =
      findReversedAt(dependences, AppliedMap::ofDims(band.front()->context(), time));
  if (!conflict) return std::nullopt;
  Refusal refusal = conflict->toRefusal(band.front().loc());
  if (!conflict->doubt)
    refusal.help = adviseSkew(
        band, dependences,
        [&](Span<LoopBounds> skewed) { return permutedBounds(skewed, order, budget).has_value(); },
        [&](Span<std::string> names) {
          return "permute " +
                 joined(mapToVector(order, [&](Variable loop) { return names[loop]; }), ",");
        });
  return refusal;
}

OrRefusal<PermutePlan> planPermute(Band band, Span<int64_t> positions, PassContext& context) {
  std::vector<Variable> order(band.size());
  for (Variable loop = 0; loop < band.size(); ++loop) order[positions[loop]] = loop;
  OrRefusal<std::vector<Reduction>> reductions = planBandReordering(band, context);
  if (!reductions) return reductions.failure();
  Budget budget;
  if (!context.force)
    if (std::optional<Refusal> refusal = checkPermutedOrder(band, order, context, budget))
      return *refusal;
  std::optional<std::vector<LoopBounds>> loops =
      permutedBounds(mapToVector(band, LoopBounds::of), order, budget);
  if (budget.isSpent()) return unknown(band.front().loc(), "{}", Budget::kReason);
  if (!loops)
    return unsupported(
        band.front().loc(),
        "no affine bounds and steps visit just the same iterations in the new order");
  auto isEarly = [&](size_t depth) {
    auto goesInside = [&](int64_t position) { return position > positions[depth]; };
    return !isRectangular(band) || std::ranges::any_of(positions.takeFront(depth), goesInside);
  };
  OrRefusal<EarlyBoundsGuard> guard =
      planEarlyBounds(band, isEarly, context, /*mindsLength=*/!isRectangular(band));
  if (!guard) return guard.failure();
  return PermutePlan{std::move(*loops), std::move(*reductions), std::move(*guard)};
}

/// The longest perfect nests under `root`, at any depth, outer before inner.
std::vector<std::vector<AffineForOp>> gatherPerfectNests(Operation& root) {
  std::vector<std::vector<AffineForOp>> nests;
  for (AffineForOp loop : collect<AffineForOp>(root)) {
    if (!nests.empty() && isWholeBodyOf(*loop, *nests.back().back()))
      nests.back().push_back(loop);
    else
      nests.push_back({loop});
  }
  return nests;
}

}  // namespace

std::optional<std::vector<LoopBounds>> permutedBounds(Span<LoopBounds> old, Span<Variable> order,
                                                      const Budget& budget) {
  std::vector<LoopBounds> loops = mapToVector(order, [&](Variable loop) { return old[loop]; });
  std::vector<Value*> indices =
      mapToVector(loops, [](const LoopBounds& loop) { return loop.index; });
  auto inside = [&](size_t depth) { return ValueRange(indices).dropFront(depth); };
  bool keepBounds = true;
  for (size_t depth = 0; depth < loops.size(); ++depth)
    keepBounds &= !usesAnyOf(loops[depth].lower, inside(depth)) &&
                  !usesAnyOf(loops[depth].upper, inside(depth));
  if (keepBounds) return loops;

  BandSpace space(old);
  Polyhedron points = space.system.set;
  for (Variable loop : order) points.addBounds(loop, space.bounds[loop]);
  std::optional<std::vector<LinearBounds>> scan =
      points.scan(order, space.parameters, space.system.set, budget);
  if (!scan) return std::nullopt;
  for (size_t depth = 0; depth < loops.size(); ++depth) {
    std::optional<AppliedMap> lower = space.toBound((*scan)[depth], BoundSide::Lower);
    std::optional<AppliedMap> upper = space.toBound((*scan)[depth], BoundSide::Upper);
    if (!lower || !upper) return std::nullopt;
    LoopBounds& loop = loops[depth];
    std::optional<LoopBounds> stepped =
        withOwnStep({loop.index, *lower, *upper, loop.step}, loop, inside(depth));
    if (!stepped) return std::nullopt;
    loop = std::move(*stepped);
  }
  return loops;
}

void applyPermute(Band band, const PermutePlan& plan) {
  bool getsNewBounds = !isRectangular(band);
  std::ranges::for_each(plan.reductions, allowRegrouping);
  applyEarlyBounds(band.front(), plan.guard);
  for (size_t depth = 0; depth < band.size(); ++depth) plan.loops[depth].applyTo(band[depth]);
  // All is read before anything is written, since each op both gives a role and takes one.
  struct Role {
    std::vector<Use*> uses;
    Name name;
    Location indexLoc, loopLoc;
    DictionaryAttr attrs;
  };
  std::vector<Role> roles = mapToVector(plan.loops, [](const LoopBounds& bounds) {
    AffineForOp loop = AffineForOp::ofInductionVariable(bounds.index);
    Role role{{}, bounds.index->name(), bounds.index->loc(), loop.loc(), loop->attrs()};
    for (Use& use : bounds.index->uses()) role.uses.push_back(&use);
    return role;
  });
  for (size_t depth = 0; depth < band.size(); ++depth) {
    auto* index = static_cast<BlockArgument*>(band[depth].inductionVariable());
    for (Use* use : roles[depth].uses) use->set(index);
    index->setName(roles[depth].name);
    index->setLoc(roles[depth].indexLoc);
    band[depth]->setLoc(roles[depth].loopLoc);
    band[depth]->setAttrs(roles[depth].attrs);
  }
  if (getsNewBounds) std::ranges::for_each(band, simplifyBounds);
}

bool isPermutation(Span<int64_t> positions) {
  std::vector<int64_t> sorted = toVector(positions);
  std::ranges::sort(sorted);
  return std::ranges::all_of(sorted,
                             [next = int64_t{0}](int64_t each) mutable { return each == next++; });
}

std::optional<Refusal> permuteLoops(Band band, Span<int64_t> positions, PassContext& context) {
  if (positions.size() != band.size() || !isPermutation(positions))
    return unsupported(band.empty() ? Location() : band.front().loc(),
                       "{} is not a permutation of {}", joined(positions, ","),
                       counted(std::ssize(band), "loop"));
  if (std::ranges::is_sorted(positions) && isPerfectlyNested(band)) return std::nullopt;
  OrRefusal<PermutePlan> plan =
      planOrPrivatize(*band.back(), context, [&] { return planPermute(band, positions, context); });
  if (!plan) return plan.failure();
  Location loc = band.front().loc();
  commit(*band.front(), context, [&] {
    if (isRectangular(band) && plan->guard.mustRun.empty()) return applyPermute(band, *plan);
    keepBoundsInRange(
        *band.front(), [&] { applyPermute(band, *plan); }, &context.memory().callGraph(),
        plan->guard.untested);
  });
  context.remarks.done(loc, "permuted the loops to {}", labelsOf(band));
  return std::nullopt;
}

void permuteNests(Operation& root, Span<int64_t> positions, PassContext& context) {
  for (const std::vector<AffineForOp>& nest : gatherPerfectNests(root)) {
    if (nest.size() < positions.size()) continue;
    Band band = Band(nest).dropFront(nest.size() - positions.size());
    if (std::optional<Refusal> refusal = permuteLoops(band, positions, context))
      context.remarks.refused("permute", *refusal);
  }
}

}  // namespace minir
