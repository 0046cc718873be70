// Writing the result of fusion with a shift. The second nest is first renumbered by its delays, so
// that iterations with equal indices belong together. Two loops over A and B then become
//
//   A alone, before B starts     or     B alone, before A starts         the prologue
//   both, where they overlap; the next pair of loops is fused in here
//   A alone, after B has ended   or     B alone, after A has ended       the epilogue
//
// Each part's bounds hold whatever the symbols are, and a part that is always empty is left out.
#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/dependence/domain.h"
#include "ir/walk.h"
#include "transforms/locality/shifted_fusion.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/commit.h"
#include "transforms/support/conditions.h"

namespace minir {
namespace {

bool neverRuns(AffineForOp loop) {
  Domain domain = Domain::around(*loop);
  domain.enter(loop->region());
  return domain.system.sample().exists == Answer::No;
}

/// Writes subscripts in terms of the fused loop's variable, as `%B[%i - 1]`.
void composeSubscriptsIn(AffineForOp nest) {
  walk(*nest, [](Operation& op) {
    const AffineAccess* accessor = op.as<AffineAccess>();
    for (unsigned index = 0; accessor && index < accessor->numAccesses(); ++index) {
      Subscripted access = accessor->access(op, index);
      AppliedMap composed = composeAffineMapAndOperands({access.map, toVector(access.operands)});
      accessor->setAccess(op, index, access.buffer, composed.map, composed.operands);
    }
  });
  std::vector<AffineApplyOp> applies = collect<AffineApplyOp>(*nest);
  for (auto apply = applies.rbegin(); apply != applies.rend(); ++apply)
    if (!(*apply)->hasUses()) (*apply)->erase();
}

void delayLoop(AffineForOp loop, int64_t delay) {
  MapBuilder maps(loop->context());
  auto delayed = [&](const AppliedMap& bound) {
    return maps.build(mapToVector(maps.add(bound), [&](AffineExpr end) { return end + delay; }));
  };
  Value* index = loop.inductionVariable();
  redefineIndex(index, maps.build({maps.dim(index) - delay}));
  loop.setLowerBound(delayed(loop.lowerBound()));
  loop.setUpperBound(delayed(loop.upperBound()));
}

/// Moves all but the terminator.
void moveBodyBefore(AffineForOp loop, Operation& place) {
  for (Operation& op : loop.body().ops())
    if (&op != &loop.yield()) op.moveBefore(&place);
}

/// Fuses two loops of one block, in the place of the second. The first is the one that stays.
class LoopMerger {
 public:
  explicit LoopMerger(const ShiftedFusionPlan& plan) : plan_(plan) {}

  void run() {
    plan_.first.front()->moveBefore(plan_.second.front().op);
    for (size_t depth = 0; depth < plan_.delays.size(); ++depth)
      if (plan_.delays[depth] != 0) delayLoop(plan_.second[depth], plan_.delays[depth]);
    composeSubscriptsIn(plan_.second.front());
    for (size_t depth = 0; depth < plan_.delays.size(); ++depth) {
      AffineForOp first = plan_.first[depth], second = plan_.second[depth];
      if (!plan_.isAligned[depth] && plan_.isGuarded) widenToBoth(first, second);
      if (!plan_.isAligned[depth] && !plan_.isGuarded) narrowToOverlap(first, second);
      if (depth + 1 == plan_.delays.size()) {
        guardBody(first, guards_[0]);
        guardBody(second, guards_[1]);
      }
      second.inductionVariable()->replaceAllUsesWith(first.inductionVariable());
      moveBodyBefore(second, first.yield());
      second->erase();
    }
    for (AffineForOp part : parts_) dissolveShortLoop(*part, constants_);
  }

 private:
  struct Range {
    AffineExpr lower, upper;
  };

  Range rangeOf(AffineForOp loop) {
    auto single = [&](const AppliedMap& bound, BoundSide side) {
      if (bound.map.numResults() == 1) return maps_.addComposed(bound).front();
      return toSingleExpr(maps_, *plan_.first.front(), bound, side);
    };
    AffineExpr lower = single(loop.lowerBound(), BoundSide::Lower);
    return {lower, single(loop.upperBound(), BoundSide::Upper)};
  }

  void setRange(AffineForOp loop, Span<AffineExpr> lowers, Span<AffineExpr> uppers) {
    loop.setLowerBound(pruneMax(maps_.build(lowers)));
    loop.setUpperBound(pruneMin(maps_.build(uppers)));
    simplifyBounds(loop);
  }

  /// A copy of `loop` over another range.
  void addPart(Builder builder, AffineForOp loop, Span<AffineExpr> lowers, Span<AffineExpr> uppers,
               std::string_view role) {
    AffineForOp part = AffineForOp::create(builder, 0, 0, loop.step());
    setRange(part, lowers, uppers);
    if (neverRuns(part)) return part->erase();
    CloneMap copies;
    copies.map(loop.inductionVariable(), part.inductionVariable());
    Builder inside = Builder::before(part.yield());
    for (Operation& op : loop.body().ops())
      if (&op != &loop.yield()) inside.clone(op, copies);
    for (AffineForOp old : collect<AffineForOp>(*loop))
      copies.lookup(old.inductionVariable())->deriveName(old.inductionVariable(), role);
    parts_.push_back(part);
  }

  void narrowToOverlap(AffineForOp first, AffineForOp second) {
    Range a = rangeOf(first), b = rangeOf(second);
    auto pastEnd = [&](Range range) { return alignUp(range.upper, range.lower, first.step()); };
    addPart(Builder::before(*first), first, {a.lower}, {a.upper, b.lower}, "prologue");
    addPart(Builder::before(*first), second, {b.lower}, {b.upper, a.lower}, "prologue");
    addPart(Builder::after(*second), first, {a.lower, b.lower, pastEnd(b)}, {a.upper}, "epilogue");
    addPart(Builder::after(*second), second, {a.lower, b.lower, pastEnd(a)}, {b.upper}, "epilogue");
    setRange(first, {a.lower, b.lower}, {a.upper, b.upper});
  }

  /// The plan has seen to it that the bounds differ by constants.
  void widenToBoth(AffineForOp first, AffineForOp second) {
    Range ranges[] = {rangeOf(first), rangeOf(second)};
    AffineExpr index = maps_.dim(first.inductionVariable());
    int64_t startGap = simplifyAffineExpr(ranges[1].lower - ranges[0].lower).value();
    int64_t endGap = simplifyAffineExpr(ranges[1].upper - ranges[0].upper).value();
    size_t startsLater = startGap > 0 ? 1 : 0, endsEarlier = endGap < 0 ? 1 : 0;
    if (startGap != 0) guards_[startsLater].push_back(index - ranges[startsLater].lower);
    if (endGap != 0) guards_[endsEarlier].push_back(ranges[endsEarlier].upper - 1 - index);
    setRange(first, {ranges[1 - startsLater].lower}, {ranges[1 - endsEarlier].upper});
  }

  void guardBody(AffineForOp loop, Span<AffineExpr> conditions) {
    if (conditions.empty()) return;
    Builder builder = Builder::before(*loop);
    AffineIfOp guard =
        createIfNonNegative(builder, maps_.build(conditions), {}, /*withElse=*/false);
    moveBodyBefore(loop, *guard.thenBlock().back());
    guard->moveBefore(&loop.yield());
  }

  const ShiftedFusionPlan& plan_;
  MapBuilder maps_{plan_.first.front()->context()};
  ConstantPool constants_;
  /// For each of the two bodies, what has to be at least 0 for it to run.
  std::vector<AffineExpr> guards_[2];
  std::vector<AffineForOp> parts_;
};

/// A minimum or maximum is computed before it is delayed, since one of its results may be a "no
/// limit" that would overflow.
void settleDelayedBounds(const ShiftedFusionPlan& plan) {
  for (size_t depth = 0; depth < plan.delays.size(); ++depth) {
    AffineForOp loop = plan.second[depth];
    if (plan.delays[depth] == 0) continue;
    MapBuilder maps(loop->context());
    Operation& place = *plan.second.front();
    loop.setLowerBound(
        maps.build({toSingleExpr(maps, place, loop.lowerBound(), BoundSide::Lower)}));
    loop.setUpperBound(
        maps.build({toSingleExpr(maps, place, loop.upperBound(), BoundSide::Upper)}));
  }
}

}  // namespace

OrRefusal<AffineForOp> fuseWithShift(AffineForOp first, AffineForOp second, PassContext& context,
                                     const ShiftOptions& options) {
  OrRefusal<ShiftedFusionPlan> plan = planShiftedFusion(first, second, context, options);
  if (!plan) return plan.failure();
  context.remarks.done(first.loc(), "fused at depth {}, with the second nest delayed by ({})",
                       plan->delays.size(), joined(plan->delays));
  commit(*first->parentOp(), context, [&] {
    Operation* last = second.op;
    for (Operation* follower : plan->followers) follower->moveAfter(std::exchange(last, follower));
    settleDelayedBounds(*plan);
    LoopMerger(*plan).run();
  });
  return first;
}

}  // namespace minir
