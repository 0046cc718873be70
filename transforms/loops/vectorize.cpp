#include "transforms/loops/vectorize.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/vector.h"
#include "ir/walk.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/remainder.h"
#include "transforms/loops/widen.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// Whether a vector of such lanes lies in memory as an array of them does. One of `i1` is packed.
bool fillsWholeBytes(Type lane) {
  return isLaneType(lane) && lane.bitWidth() >= 8 && std::has_single_bit(lane.bitWidth());
}

bool canWiden(Operation& op) {
  // Machines raise all lanes to one integer power.
  if (opcodeOf(&op) == Opcode::FPowI) return false;
  return op.has(Trait::Elementwise) && op.numRegions() == 0 && isMemoryEffectFree(op) &&
         std::ranges::all_of(op.operands().types(), isLaneType) &&
         std::ranges::all_of(op.results().types(), isLaneType);
}

LaneTreatment chooseTreatment(const VectorizePlan& plan, Operation& op) {
  const Uniformity& uniformity = plan.uniformity;
  if (plan.treatments.lookup(&op) == LaneTreatment::InOrder) return LaneTreatment::InOrder;
  if (uniformity.isShared(op)) return LaneTreatment::Shared;
  if (!uniformity.differs(op)) return LaneTreatment::Once;
  std::optional<Subscripted> access = elementAccessOf(op);
  if (!access) {
    // Subscripts are best left as scalars.
    bool isSubscript = op.numResults() == 1 && uniformity.strideOf(op.result());
    return canWiden(op) && !isSubscript ? LaneTreatment::Widened : LaneTreatment::EachLane;
  }
  auto memref = access->buffer->type().as<MemRefType>();
  if (std::optional<unsigned> dim = plan.dimOfLanes(op);
      dim && fillsWholeBytes(memref.elementType())) {
    bool isRow =
        *dim + 1 == memref.rank() &&
        canLoadDirectly(memref, VectorType::get({plan.options.lanes}, memref.elementType()));
    // Only a transfer takes a mask along a column. Without a mask, plain loads are as fast.
    if (isRow || (plan.options.isMasked && memref.stridedLayout()))
      return LaneTreatment::Contiguous;
  }
  auto isUniform = [](std::optional<int64_t> stride) { return stride == 0; };
  bool isOneElement = !uniformity.varies(access->buffer) &&
                      std::ranges::all_of(uniformity.stridesOf(*access), isUniform);
  return isOneElement && op.numResults() == 0 ? LaneTreatment::LastLane : LaneTreatment::EachLane;
}

/// Visits the ops that have a treatment, in the order of the text.
void forEachTreatedOp(const VectorizePlan& plan, FunctionRef<void(Operation&)> visit) {
  walk(plan.loop.body(), [&](Operation& op) {
    if (!op.has(Trait::Terminator)) visit(op);
    return plan.uniformity.isShared(op) ? WalkAction::Continue : WalkAction::Skip;
  });
}

/// The lanes past the end compute too, so all that they do has to be harmless or masked.
std::optional<Refusal> checkMaskable(const VectorizePlan& plan, Operation& op) {
  LaneTreatment treatment = plan.treatments.lookup(&op);
  bool runsForIdleLanes = treatment == LaneTreatment::Widened ||
                          treatment == LaneTreatment::EachLane ||
                          treatment == LaneTreatment::LastLane;
  if (!runsForIdleLanes || isPure(op)) return std::nullopt;
  Refusal refusal =
      unsupported(plan.loop.loc(), "a mask cannot turn off the lanes of `{}`", op.name())
          .note(op.loc(), "it would run here for indices past the end");
  refusal.help = "without `masked`, a remainder loop runs the last iterations";
  return refusal;
}

std::optional<Refusal> chooseTreatments(VectorizePlan& plan) {
  if (plan.options.isOrdered)
    for (const Reduction& reduction : plan.reductions)
      for (CombinerUse link : reduction.combiners)
        plan.treatments[link.op] = LaneTreatment::InOrder;
  std::optional<Refusal> refusal;
  forEachTreatedOp(plan, [&](Operation& op) {
    LaneTreatment treatment = chooseTreatment(plan, op);
    plan.treatments[&op] = treatment;
    plan.numWidened += treatment == LaneTreatment::Widened ? 1 : 0;
    plan.numContiguous += treatment == LaneTreatment::Contiguous ? 1 : 0;
    if (treatment == LaneTreatment::EachLane)
      walk(op, [&](Operation& nested) { plan.numScattered += elementAccessOf(nested) ? 1 : 0; });
    if (!refusal && plan.options.isMasked) refusal = checkMaskable(plan, op);
  });
  return refusal;
}

/// When an op runs in lockstep: the group, then the place and index of each shared loop around it,
/// then its own place. Ties keep their order, lane by lane.
std::vector<LinearExpr> lockstepTime(const VectorizePlan& plan, const OpMap<int64_t>& places,
                                     Operation& op, Domain& domain) {
  AffineForOp loop = plan.loop;
  AffineSystem& system = domain.system;
  std::vector<LinearExpr> time;
  if (plan.options.isMasked) {
    LinearExpr start =
        system.extremum(system.flatten(loop.lowerMap(), loop.lowerOperands()), /*isMax=*/true);
    time = {system.set.floorDiv(domain.loopVariable(0) - start, plan.options.lanes * loop.step())};
  } else {
    time = {firstOfGroup(loop, plan.options.lanes, domain)};
  }
  std::vector<Operation*> path;
  for (Operation* around = &op; around != loop.op; around = around->parentOp())
    path.push_back(around);
  for (; plan.uniformity.isShared(*path.back()) && path.size() > 1; path.pop_back()) {
    ValueRange arguments = path.back()->region().arguments();
    if (arguments.empty()) continue;
    time.emplace_back(places.lookup(path.back()));
    time.push_back(system.exprOf(arguments.front()));
  }
  time.emplace_back(places.lookup(path.back()));
  return time;
}

std::optional<Conflict> findReversedByLockstep(const VectorizePlan& plan, PassContext& context) {
  Dependences dependences(context.memory(), *plan.loop);
  // The cheaper question comes first: iterations that are a whole group apart keep their order.
  if (!dependences.findCarriedInMemory(*plan.loop, plan.options.lanes - 1)) return std::nullopt;
  OpMap<int64_t> places;
  int64_t next = 0;
  forEachTreatedOp(plan, [&](Operation& op) { places[&op] = next++; });
  return dependences.findReversedInMemory(
      [&](Operation& op, Domain& domain) { return lockstepTime(plan, places, op, domain); });
}

/// The reductions of a loop whose lanes each gather a partial result.
OrRefusal<std::vector<Reduction>> matchRegrouped(AffineForOp loop, PassContext& context) {
  OrRefusal<std::vector<Reduction>> reductions = matchAllReorderable(loop, context);
  if (!reductions) return reductions;
  for (const Reduction& reduction : *reductions)
    if (Operation& combiner = *reduction.combiners.front().op;
        !opcodeOf(&combiner) || !canWiden(combiner))
      return unsupported(combiner.loc(), "`vector.reduction` cannot do what this `{}` does",
                         combiner.name());
  return reductions;
}

/// The reductions of a loop that keeps them in order. Nothing else sees their running values, so
/// their combiners can wait for the end of the body, when the terms of all lanes are there.
OrRefusal<std::vector<Reduction>> matchOrdered(AffineForOp loop, PassContext& context) {
  std::vector<Reduction> reductions;
  for (unsigned position = 0; position < loop->numResults(); ++position) {
    OrRefusal<Reduction> reduction =
        matchReduction(loop.carriedArguments(), position, &context.memory());
    if (!reduction)
      return unsupported(loop.loc(), "{} is no reduction",
                         loop.carriedArguments()[position]->label())
          .note(reduction.failure().loc, "{}", reduction.failure().reason);
    for (CombinerUse link : reduction->combiners)
      if (link.op->parentOp() != loop.op || !canWiden(*link.op))
        return unsupported(link.op->loc(), "this `{}` cannot wait for the terms of all lanes",
                           link.op->name());
    reductions.push_back(std::move(*reduction));
  }
  return reductions;
}

std::optional<Refusal> checkFillsAVector(AffineForOp loop, const VectorizeOptions& options) {
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  if (options.isMasked || !trips || *trips >= static_cast<uint64_t>(options.lanes)) return {};
  Refusal refusal = unprofitable(loop.loc(), "the loop runs {}, which does not fill {} lanes",
                                 counted(*trips, "time"), options.lanes);
  refusal.help = "with `masked`, a mask turns the other lanes off";
  return refusal;
}

Refusal explainNoVectors(const VectorizePlan& plan) {
  Refusal refusal = unprofitable(plan.loop.loc(), "no op in the loop would work on vectors");
  forEachTreatedOp(plan, [&](Operation& op) {
    if (!refusal.notes.empty() || plan.treatments.lookup(&op) != LaneTreatment::EachLane ||
        (op.numRegions() == 0 && isPure(op)))
      return;
    refusal.notes.push_back(
        {op.loc(), fmt::format("this `{}` would be repeated for each lane", op.name())});
  });
  return refusal;
}

/// Names a form that is legal: with the most lanes that halving gives, or with reductions in order.
std::string adviseLegalForm(AffineForOp loop, const VectorizeOptions& given, PassContext& context) {
  std::vector<VectorizeOptions> forms;
  for (int64_t lanes = std::bit_floor<uint64_t>(given.lanes - 1); lanes > 1; lanes /= 2)
    forms.push_back({lanes, given.isMasked, given.isOrdered});
  if (loop->numResults() > 0) forms.push_back({.lanes = given.lanes, .isOrdered = true});
  for (const VectorizeOptions& form : forms)
    if (withoutRelying(context, [&] {
          return tryPlan([&] { return planVectorize(loop, form, context); }).ok();
        }))
      return fmt::format("`vectorize {} {}{}{}` is legal", loop.inductionVariable()->label(),
                         form.lanes, form.isMasked ? " masked" : "",
                         form.isOrdered ? " ordered" : "");
  return {};
}

}  // namespace

std::optional<unsigned> VectorizePlan::dimOfLanes(Operation& op) const {
  Subscripted access = *elementAccessOf(op);
  SmallVector<std::optional<int64_t>> strides = uniformity.stridesOf(access);
  auto unit = std::ranges::find(strides, std::optional<int64_t>(1));
  if (uniformity.varies(access.buffer) || unit == strides.end() ||
      std::ranges::count(strides, std::optional<int64_t>(0)) + 1 != std::ssize(strides))
    return std::nullopt;
  return static_cast<unsigned>(unit - strides.begin());
}

OrRefusal<VectorizePlan> planVectorize(AffineForOp loop, const VectorizeOptions& options,
                                       PassContext& context) {
  if (options.lanes < 1 || options.lanes > kMostLanes)
    return unsupported(loop.loc(), "a vector has 1 to {} lanes, not {}", kMostLanes, options.lanes);
  if (auto refusal = checkFarFromLimits(loop)) return *refusal;
  if (auto refusal = checkGroups(AnyForOp::of(*loop), options.lanes)) return *refusal;
  if (options.isOrdered && options.isMasked)
    return unsupported(loop.loc(), "a mask cannot turn off the lanes of an ordered reduction");
  OrRefusal<std::vector<Reduction>> reductions =
      options.isOrdered ? matchOrdered(loop, context) : matchRegrouped(loop, context);
  if (!reductions) return reductions.failure();

  VectorizePlan plan{loop, options, Uniformity(loop), std::move(*reductions)};
  if (!context.force)
    if (std::optional<Conflict> conflict = findReversedByLockstep(plan, context))
      return conflict->toRefusal(loop.loc());
  if (std::optional<Refusal> refusal = chooseTreatments(plan)) return *refusal;
  if (context.force) return plan;
  if (std::optional<Refusal> refusal = checkFillsAVector(loop, options)) return *refusal;
  if (plan.numWidened + plan.numContiguous == 0) return explainNoVectors(plan);
  return plan;
}

void applyVectorize(const VectorizePlan& plan, ConstantPool& constants) {
  AffineForOp loop = plan.loop;
  auto widen = [&] {
    widenLoopBody(plan, constants);
    return AnyForOp::of(*loop);
  };
  if (!plan.options.isMasked)
    return runInGroups(AnyForOp::of(*loop), plan.options.lanes, constants, {.repeatBody = widen});
  auto rewrite = [&] {
    widen();
    loop.setStep(loop.step() * plan.options.lanes);
  };
  // The last step goes past the upper bound, which must not wrap around.
  if (IndexRanges(*loop).of(loop.inductionVariable()).most > kFarIndex)
    return keepBoundsInRange(*loop, rewrite);
  keepTripCountInRange(loop, rewrite);
}

std::optional<Refusal> vectorizeLoop(AffineForOp loop, const VectorizeOptions& options,
                                     ConstantPool& constants, PassContext& context) {
  OrRefusal<VectorizePlan> plan =
      tryPlan(context, [&] { return planVectorize(loop, options, context); });
  if (!plan) {
    Refusal& refusal = plan.failure();
    if (refusal.kind == RefusalKind::Illegal && refusal.help.empty() && !context.isTrial)
      refusal.help = adviseLegalForm(loop, options, context);
    return refusal;
  }
  context.remarks.done(loop.loc(), "vectorized {} with {} lanes", loop.inductionVariable()->label(),
                       options.lanes);
  commit(*loop, context, [&] { applyVectorize(*plan, constants); });
  return std::nullopt;
}

}  // namespace minir
