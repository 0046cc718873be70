// Planning fusion with a shift: which loops can be fused, and the least delay that is legal.
// shifted_nests.cpp writes the result.
#include "transforms/locality/shifted_fusion.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/conflict_search.h"
#include "analysis/loops/index_range.h"
#include "transforms/locality/fusion_order.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

class ShiftPlanner {
 public:
  ShiftPlanner(AffineForOp first, AffineForOp second, PassContext& context, bool isGuarded)
      : context_(context),
        dependences_(context.memory(), *first),
        target_(context.memory(), second),
        later_(target_.accessesMeeting(dependences_.accesses())),
        plan_{getSliceableLoops(first), getSliceableLoops(second), isGuarded} {
    plan_.newWork.loc = first.loc();
  }

  OrRefusal<ShiftedFusionPlan> plan(std::optional<unsigned> wanted) {
    Operation& first = *plan_.first.front();
    size_t deepest =
        std::min({plan_.first.size(), plan_.second.size(), size_t{Domain::kDeepestNest / 2}});
    if (wanted > deepest)
      return unsupported(first.loc(), "the depth is {}, but the nests have only {} in common",
                         *wanted, counted(deepest, "perfectly nested loop"));
    if (std::optional<Refusal> refusal = relateAccesses()) return *refusal;
    while (plan_.delays.size() < wanted.value_or(deepest)) {
      std::optional<Refusal> refusal = addLoop();
      if (budget().isSpent()) return unknown(first.loc(), "{}", Budget::kReason);
      if (refusal && (wanted || plan_.delays.empty())) return *refusal;
      if (refusal) break;
    }
    plan_.first.resize(plan_.delays.size());
    plan_.second.resize(plan_.delays.size());
    if (context_.force) return plan_;
    auto followers = findFollowers(context_.memory(), first, dependences_, target_);
    if (!followers) return followers.failure();
    plan_.followers = std::move(*followers);
    return plan_;
  }

 private:
  const Budget& budget() const { return dependences_.budget; }

  std::optional<Refusal> relateAccesses() {
    for (const Access& source : dependences_.accesses())
      for (const Access& target : later_) {
        if (source.domain.isTruncated || target.domain.isTruncated)
          return unknown(source.op->loc(), "loops are nested more than {} deep",
                         Domain::kDeepestNest);
        if (budget().isSpent()) return unknown(source.op->loc(), "{}", Budget::kReason);
        if ((source.isWrite || target.isWrite) &&
            mayMeet(context_.memory(), source, target, budget()) && budget().spend(kWorkOfRelation))
          all_.emplace_back(source, target);
      }
    undecided_ = all_;
    return std::nullopt;
  }

  /// How far the first nest's loop at `depth` is ahead of the second's, in a dependence.
  static LinearExpr leadIn(const AccessRelation& relation, unsigned depth) {
    return relation.sourceLoop(depth) - relation.targetLoop(depth);
  }

  /// The least delay from `least` on that reverses none of `relations`; or why there is none.
  OrRefusal<int64_t> findDelay(Span<AccessRelation> relations, int64_t least) const {
    unsigned depth = plan_.delays.size();
    int64_t delay = least;
    for (const AccessRelation& relation : relations) {
      Interval lead = relation.system.range(leadIn(relation, depth), budget());
      if (lead.isEmpty() || (lead.upper && *lead.upper <= least)) continue;
      // Where subscripts cannot be compared, only running the nests one after the other would do.
      ConflictSearch search(Conflict::Finding::IsReversed, {}, budget());
      search.testReversal(relation, {relation.sourceLoop(depth)},
                          {relation.target().domain.loopVariable(depth) + least});
      std::optional<Conflict> conflict = search.take();
      bool isBounded = lead.upper && *lead.upper <= kLongestIndexDistance;
      if (!conflict || (isBounded && !conflict->doubt)) {
        if (conflict) delay = std::max(delay, *lead.upper);
      } else if (!context_.force) {
        Refusal refusal = conflict->toRefusal(plan_.first[depth].loc(), "fused iteration");
        refusal.reason = "no constant delay is known to be enough: " + refusal.reason;
        return refusal;
      }
    }
    return delay;
  }

  /// How far a bound of the first nest's loop is beyond that of the second, if that is a constant
  /// once the outer loops are fused.
  std::optional<int64_t> gapBetween(const AppliedMap& first, const AppliedMap& second) const {
    MapBuilder maps(first.map.context());
    std::vector<Value*> indices;
    std::vector<AffineExpr> meanings;
    for (size_t depth = 0; depth < plan_.delays.size(); ++depth) {
      indices.push_back(plan_.second[depth].inductionVariable());
      meanings.push_back(maps.dim(plan_.first[depth].inductionVariable()) - plan_.delays[depth]);
    }
    std::vector<AffineExpr> own = maps.addComposed(first);
    std::vector<AffineExpr> other =
        addReplacing(maps, composeAffineMapAndOperands(second), indices, meanings);
    if (own.size() != other.size()) return std::nullopt;
    AffineExpr gap = simplifyAffineExpr(own.front() - other.front());
    for (size_t index = 1; index < own.size(); ++index)
      if (simplifyAffineExpr(own[index] - other[index]) != gap) return std::nullopt;
    return gap.isConstant() ? std::optional(gap.value()) : std::nullopt;
  }

  /// Whether the bounds of the parts can be written, and computed without harm.
  std::optional<Refusal> checkBounds(AffineForOp first, AffineForOp second, int64_t delay,
                                     bool startsAlike, bool endsAlike) const {
    for (AffineForOp loop : {first, second}) {
      if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
      if (delay == 0 && startsAlike && endsAlike) continue;
      for (auto [bound, side] : {std::pair(loop.lowerBound(), BoundSide::Lower),
                                 std::pair(loop.upperBound(), BoundSide::Upper)}) {
        auto isInNest = [&](Value* value) {
          return plan_.first.front()->encloses(value) || plan_.second.front()->encloses(value);
        };
        if (bound.map.numResults() == 1) continue;
        if (auto refusal = checkSingleExpr(*loop, bound, side)) return refusal;
        if (auto refusal = checkBoundsMayRunEarly(loop)) return refusal;
        if (plan_.isGuarded || std::ranges::any_of(bound.operands, isInNest))
          return unsupported(loop.loc(), "a bound of this loop is a minimum or a maximum");
      }
      // A loop that starts near 0 and comes to an end has an upper bound that cannot overflow.
      IndexRanges ranges(*loop);
      if (((delay != 0 || loop.step() > 1) && ranges.ofMax(loop.lowerBound()).mayBeFar()) ||
          (loop.step() > 1 && loop.constantLower() != 0 &&
           ranges.ofMin(loop.upperBound()).mayBeFar()))
        return unknown(loop.loc(), "a bound may be so far from 0 that a delay would overflow");
    }
    return std::nullopt;
  }

  /// Fuses one more pair of loops.
  std::optional<Refusal> addLoop() {
    unsigned depth = plan_.delays.size();
    AffineForOp first = plan_.first[depth], second = plan_.second[depth];
    int64_t step = first.step();
    std::optional<int64_t> startGap = gapBetween(first.lowerBound(), second.lowerBound());
    std::optional<int64_t> endGap = gapBetween(first.upperBound(), second.upperBound());
    for (std::optional<int64_t>* gap : {&startGap, &endGap})
      if (*gap < -kLongestIndexDistance || *gap > kLongestIndexDistance) gap->reset();
    if (second.step() != step || step > kLongestIndexDistance || (step > 1 && !startGap))
      return unsupported(second.loc(), "the two loops do not advance in the same steps");
    if (plan_.isGuarded && (!startGap || !endGap))
      return unsupported(second.loc(),
                         "the bounds of the two loops differ by more than a constant");

    // There is no point in letting the second loop start before the first.
    bool mayEndFarBelow = IndexRanges(*second).ofMin(second.upperBound()).least < -kFarIndex;
    int64_t least = mayEndFarBelow ? 0 : std::min<int64_t>(startGap.value_or(0), 0);
    OrRefusal<int64_t> found = findDelay(plan_.isGuarded ? all_ : undecided_, least);
    if (!found && plan_.isGuarded) found = findDelay(undecided_, least);
    if (!found) return found.failure();
    int64_t delay = *found + floorMod(startGap.value_or(0) - *found, step);
    if (auto refusal = checkBounds(first, second, delay, startGap == 0, endGap == 0))
      return refusal;

    // One nest that holds both may run where neither did.
    auto runs = [](AffineForOp outer) { return certainlyRuns(*outer); };
    if (plan_.isGuarded &&
        !std::ranges::all_of(Span<AffineForOp>(plan_.first).takeFront(depth), runs)) {
      if (auto refusal = checkBoundsMayRunEarly(first)) return refusal;
      for (Value* operand : first->operands())
        if (!plan_.first.front()->encloses(operand)) plan_.newWork.indices.push_back(operand);
    }

    // A dependence that this loop carries from now on puts no demand on the loops inside it.
    for (AccessRelation& relation : undecided_)
      relation.system.set.addEqual(leadIn(relation, depth), delay);
    plan_.delays.push_back(delay);
    plan_.isAligned.push_back(startGap == delay && endGap == delay);
    return std::nullopt;
  }

  PassContext& context_;
  Dependences dependences_;
  FusionTarget target_;
  std::vector<Access> later_;
  ShiftedFusionPlan plan_;
  /// The dependences between the nests; and their parts that no fused loop carries so far.
  std::vector<AccessRelation> all_, undecided_;
};

}  // namespace

OrRefusal<ShiftedFusionPlan> planShiftedFusion(AffineForOp first, AffineForOp second,
                                               PassContext& context, const ShiftOptions& options) {
  if (first->block() != second->block() || !first->isBefore(second.op))
    return unsupported(first.loc(), "the first loop does not come before the second in one block");
  for (AffineForOp loop : {first, second})
    if (loop->numResults() > 0) return unsupported(loop.loc(), "the loop carries values");
  if (options.depth == 0U) return unsupported(first.loc(), "the depth is 0");
  return tryPlan(context, [&] {
    return ShiftPlanner(first, second, context, options.isGuarded).plan(options.depth);
  });
}

}  // namespace minir
