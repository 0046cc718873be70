// Shifting: each op of a loop's body is delayed by some iterations. It is the core of software
// pipelining. With the shifts 0 and 1:
//
//   affine.for %i = 0 to 8 {        func.call @fetch(0)                prologue
//     func.call @fetch(%i)          affine.for %i = 1 to 8 {
//     func.call @use(%i)       =>     func.call @fetch(%i)
//   }                                 func.call @use(%i - 1)
//                                   }
//                                   func.call @use(7)                  epilogue
//
// Ops that meet in one new iteration keep the order of the text. The trip count need not be known.
// An op and the users of its results need the same shift, and the loop may carry no values.
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/trip_count.h"
#include "ir/walk.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

struct ShiftedOp {
  int64_t position = 0;
  int64_t delay = 0;  ///< In iterations.
};

/// A stretch of time in which the ops run whose delay is from `delays[first]` to `delays[last]`:
/// those with a smaller one have finished, and those with a larger one have yet to start.
struct ShiftPhase {
  size_t first = 0;
  size_t last = 0;
};

struct ShiftPlan {
  AffineForOp loop;
  OpMap<ShiftedOp> ops;
  std::vector<int64_t> delays;  ///< Distinct and increasing.
  std::vector<ShiftPhase> phases;
};

std::optional<Refusal> checkShiftedValues(const ShiftPlan& plan) {
  Block& body = plan.loop.body();
  for (Operation& op : body.ops())
    for (Value* result : op.results())
      for (Use& use : result->uses()) {
        int64_t made = plan.ops.lookup(&op).delay;
        int64_t used = plan.ops.lookup(body.ancestorOf(use.owner())).delay;
        if (made != used)
          return unsupported(op.loc(), "{} and its uses need the same shift, but it has {}",
                             result->label(), made)
              .note(use.owner()->loc(), "and this use has {}", used);
      }
  return std::nullopt;
}

std::optional<Conflict> findReversedByShift(const ShiftPlan& plan, MemoryModel& memory) {
  return Dependences(memory, *plan.loop).findReversedInMemory([&](Operation& op, Domain& domain) {
    ShiftedOp shifted = plan.ops.lookup(plan.loop.body().ancestorOf(&op));
    return std::vector<LinearExpr>{domain.loopVariable(0) + shifted.delay * plan.loop.step(),
                                   shifted.position};
  });
}

/// In the order of time. Of an unknown number of trips, any range of delays may be a phase.
std::vector<ShiftPhase> listShiftPhases(AffineForOp loop, Span<int64_t> delays) {
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  auto gap = [&](size_t earlier, size_t later) {
    return static_cast<uint64_t>(delays[later] - delays[earlier]);
  };
  int64_t opsPerPhase = countOps(*loop);
  std::vector<ShiftPhase> phases;
  for (size_t first = 0; first < delays.size(); ++first)
    for (size_t last = first; last < delays.size(); ++last) {
      // The first ops have finished before the last start.
      if (trips && gap(first, last) >= *trips) break;
      // The next ops start before the previous ones have finished.
      if (trips && first > 0 && last + 1 < delays.size() && gap(first - 1, last + 1) <= *trips)
        continue;
      phases.push_back({first, last});
      loop->context().checkRoomForOps(opsPerPhase * std::ssize(phases), loop.loc());
    }
  return phases;
}

OrRefusal<ShiftPlan> planShift(AffineForOp loop, Span<int64_t> shifts, PassContext& context) {
  ShiftPlan plan{.loop = loop, .delays = toVector(shifts)};
  int64_t numOps = 0;
  for (Operation* op = loop.body().front(); op != &loop.yield(); op = op->next(), ++numOps)
    if (numOps < std::ssize(shifts)) plan.ops[op] = {numOps, shifts[numOps]};
  if (numOps != std::ssize(shifts))
    return unsupported(loop.loc(), "the body has {} before its terminator, but got {}",
                       counted(numOps, "op"), counted(std::ssize(shifts), "shift"));
  for (int64_t shift : shifts)
    if (shift < 0 || shift > kLongestIndexDistance / loop.step())
      return unsupported(loop.loc(), "the shift {} is negative or too large", shift);
  std::ranges::sort(plan.delays);
  plan.delays.erase(std::unique(plan.delays.begin(), plan.delays.end()), plan.delays.end());
  if (plan.delays.size() < 2) return plan;

  if (loop->numResults() > 0) return unsupported(loop.loc(), "the loop carries values");
  if (auto refusal = checkFarFromLimits(loop)) return *refusal;
  if (auto refusal = checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower)) return *refusal;
  if (auto refusal = checkSingleExpr(*loop, loop.upperBound(), BoundSide::Upper)) return *refusal;
  if (std::optional<Refusal> refusal = checkShiftedValues(plan)) return *refusal;
  if (!context.force)
    if (std::optional<Conflict> conflict = findReversedByShift(plan, context.memory()))
      return conflict->toRefusal(loop.loc());
  plan.phases = listShiftPhases(loop, plan.delays);
  return plan;
}

/// Copies the ops of a phase into its loop, each with the index of its own iteration.
void fillShiftPhase(const ShiftPlan& plan, ShiftPhase phase, AffineForOp target) {
  Builder builder = Builder::atStart(target.body());
  Value* oldIndex = plan.loop.inductionVariable();
  HashMap<uint64_t, Value*> indexOfDelay;
  CloneMap map;
  for (Operation* op = plan.loop.body().front(); op != &plan.loop.yield(); op = op->next()) {
    int64_t delay = plan.ops.lookup(op).delay;
    if (delay < plan.delays[phase.first] || delay > plan.delays[phase.last]) continue;
    Value*& index = indexOfDelay[delay];
    if (!index) {
      MapBuilder maps(builder.context());
      AffineExpr late = maps.dim(target.inductionVariable()) - delay * target.step();
      index = createApply(builder, maps.build({late}));
      if (delay != 0) index->deriveName(oldIndex, "late");
    }
    map.map(oldIndex, index);
    builder.clone(*op, map);
  }
}

void applyShift(const ShiftPlan& plan, bool unrollPrologueEpilogue) {
  AffineForOp loop = plan.loop;
  MapBuilder maps(loop->context());
  AffineExpr start = toSingleExpr(maps, *loop, loop.lowerBound(), BoundSide::Lower);
  AffineExpr end =
      alignUp(toSingleExpr(maps, *loop, loop.upperBound(), BoundSide::Upper), start, loop.step());
  auto distance = [&](size_t delay) { return plan.delays[delay] * loop.step(); };
  ConstantPool constants;
  for (ShiftPhase phase : plan.phases) {
    bool isPrologue = phase.last + 1 < plan.delays.size();
    bool isEpilogue = phase.first > 0;
    std::vector<AffineExpr> lowers = {start + distance(phase.last)};
    std::vector<AffineExpr> uppers = {end + distance(phase.first)};
    if (isEpilogue) lowers.push_back(end + distance(phase.first - 1));
    if (isPrologue) uppers.push_back(start + distance(phase.last + 1));
    Builder builder = Builder::before(*loop);
    AffineForOp part = createCanonicalizedAffineForOp(builder, maps.build(lowers),
                                                      maps.build(uppers), loop.step());
    part->setAttrs(loop->attrs());
    bool isSteady = !isPrologue && !isEpilogue;
    if (isSteady)
      part.inductionVariable()->setName(loop.inductionVariable()->name());
    else
      part.inductionVariable()->deriveName(loop.inductionVariable(),
                                           isEpilogue ? "epilogue" : "prologue");
    fillShiftPhase(plan, phase, part);
    dissolveShortLoop(*part, constants, unrollPrologueEpilogue && !isSteady);
  }
  loop->erase();
}

}  // namespace

std::optional<Refusal> affineForOpBodySkew(AffineForOp loop, Span<int64_t> shifts,
                                           PassContext& context, bool unrollPrologueEpilogue) {
  OrRefusal<ShiftPlan> plan = tryPlan(context, [&] { return planShift(loop, shifts, context); });
  if (!plan) return plan.failure();
  // Delaying all ops alike changes nothing.
  if (plan->delays.size() < 2) return std::nullopt;
  context.remarks.done(loop.loc(), "shifted the body by {}", joined(shifts));
  auto rewrite = [&] { applyShift(*plan, unrollPrologueEpilogue); };
  commit(*loop, context, [&] { keepBoundsInRange(*loop, rewrite, &context.memory().callGraph()); });
  return std::nullopt;
}

}  // namespace minir
