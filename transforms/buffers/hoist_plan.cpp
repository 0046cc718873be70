#include "transforms/buffers/hoist_plan.h"

#include <algorithm>
#include <string>
#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/loops/trip_count.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

std::optional<Refusal> checkIsMovable(Operation& op, Placement& placement) {
  if (!op.as<Allocation>()->isUninitialised(op))
    return unsupported(op.loc(), "`{}` also fills the buffer", op.name());
  for (Operation* inner = &op; inner->block(); inner = inner->parentOp())
    if (!placement.dominance.isReachable(inner->block()))
      return unprofitable(op.loc(), "{} is in a block that never runs", op.result()->label());
  return std::nullopt;
}

Refusal refuseUnknownOperand(Operation& allocation, Value* operand, Operation& place) {
  std::string buffer = allocation.result()->label();
  Refusal refusal = unsupported(allocation.loc(), "{} needs {}, which is not known further out",
                                buffer, operand->label())
                        .note(operand->loc(), "it is defined here");
  const LoopLike* loop = place.as<LoopLike>();
  if (loop && livesOnStack(allocation) && !loop->inductionVariables(place).empty())
    refusal.help = fmt::format(
        "if its size has a bound, -e 'independent {} {}' makes it the same in every iteration",
        buffer, loop->inductionVariables(place).front()->label());
  return refusal;
}

/// Whether the allocation can stand before `place`. If `isSpeculative`, it may run there without
/// having run at its old place, and the answer is the most bytes that it then takes.
OrRefusal<int64_t> checkNewPlace(Operation& allocation, Operation& place, bool isSpeculative,
                                 Placement& placement) {
  Value* buffer = allocation.result();
  for (Value* operand : allocation.operands())
    if (!placement.dominance.properlyDominates(operand, &place))
      return refuseUnknownOperand(allocation, operand, place);
  if (!isSpeculative || placement.context.force) return 0;

  // The stack has a tighter limit of its own, for which the caller counts how often `place` runs.
  auto type = buffer->type().as<MemRefType>();
  std::vector<Value*> sizes = toVector(allocation.as<Allocation>()->dynamicSizes(allocation));
  NewWork work{.loc = allocation.loc(), .buffers = {{buffer->label(), type, sizes, &place}}};
  if (std::optional<Refusal> refusal = checkNewWork(work, placement.context))
    return std::move(*refusal).note(place.loc(), "this decides whether it is needed");
  return *mostBytesAt(allocation, place);
}

/// Whether an alloca that may not be needed has room before `place`.
std::optional<Refusal> checkSpeculativeStack(Operation& allocation, int64_t bytes, Operation& place,
                                             Placement& placement) {
  std::optional<Refusal> refusal;
  if (bytes > 0) refusal = placement.checkStackHasRoom(allocation, bytes, place);
  if (!refusal) return std::nullopt;
  return std::move(*refusal).note(place.loc(), "this decides whether it is needed");
}

// Out of loops.

struct ClimbStep {
  Operation* before = nullptr;
  Region* region = nullptr;  ///< The region that is left; null for a step to the entry block.
  bool leavesLoop = false;
};

/// The steps that lead out of the outermost loop; none if there is no loop.
SmallVector<ClimbStep> stepsOutOfLoops(Operation& allocation, bool forStack, Placement& placement) {
  SmallVector<ClimbStep> steps;
  for (Operation* op = &allocation; op->block(); op = steps.back().before) {
    Region& region = *op->parentRegion();
    Operation& parent = *region.parentOp();
    if (!op->block()->isEntry())
      steps.push_back({region.front().back(), nullptr, placement.cycles.isOnCycle(op->block())});
    else if (parent.has(Trait::IsolatedFromAbove) || parent.is<FunctionLike>() ||
             (parent.has(Trait::AllocationScope) && forStack))
      break;
    else
      steps.push_back({&parent, &region, parent.is<LoopLike>() || isRepetitiveRegion(region)});
  }
  while (!steps.empty() && !steps.back().leavesLoop) steps.pop_back();
  return steps;
}

/// Whether `from`, the place that a step leaves, certainly runs once its new place has. Only an
/// allocation with operands is worth the time that comparing bounds and looking for exits takes.
bool certainlyGetsTo(Operation& from, const ClimbStep& step, Operation& allocation) {
  if (!step.region) return false;
  Operation& op = *step.before;
  if (allocation.numOperands() > 0) return isCertainlyReached(from, op);
  if (op.is<LoopLike>() && op.numRegions() == 1) return getConstantTripCount(op) > 0U;
  return regionSuccessors(op, BranchPoint::parent(), RegionEdges::Feasible) ==
         std::vector{BranchPoint::of(*step.region)};
}

std::optional<Refusal> checkMayLeave(Operation& allocation, const ClimbStep& step, bool force) {
  if (!step.region) return std::nullopt;
  Operation& op = *step.before;
  Value* buffer = allocation.result();
  if (const LoopLike* loop = op.as<LoopLike>(); loop && loop->isParallel(op)) {
    if (force) return std::nullopt;
    return illegal(allocation.loc(), "iterations that run at the same time would share {}",
                   buffer->label())
        .note(op.loc(), "this loop is parallel");
  }
  if (op.is<RegionBranch>()) return std::nullopt;
  return unknown(allocation.loc(), "{} is inside `{}`, which does not say how it runs its regions",
                 buffer->label(), op.name())
      .note(op.loc(), "that op is here");
}

/// One buffer can serve all iterations if the live ranges of their buffers do not overlap. In SSA
/// form that is so if every alias is dominated by `op`, which is the allocation or the op in the
/// loop's body that holds it. Returns the deallocs of the buffer.
OrRefusal<std::vector<Operation*>> checkDiesInIteration(Operation& allocation, Operation& op,
                                                        Placement& placement) {
  if (Operation* dealloc = findClosingDealloc(allocation)) return std::vector{dealloc};
  Aliases aliases = placement.digests.aliasesOf(allocation.result());
  for (Value* alias : aliases.values) {
    Operation* first =
        alias->isBlockArgument() ? alias->parentBlock()->front() : alias->definingOp();
    bool isAbove = alias->isBlockArgument() && alias->parentBlock() == op.block();
    if ((isAbove || !placement.dominance.dominates(&op, first)) && !placement.context.force)
      return illegal(allocation.loc(), "{} outlives its iteration", allocation.result()->label())
          .note(alias->loc(), "it lives on as {}", alias->label());
  }
  return findOwnDeallocs(allocation, aliases, placement.context);
}

// Out of branches.

Refusal refuseToCrossLoop(Operation& allocation, Location loop) {
  return illegal(allocation.loc(), "each iteration of a loop needs its own {}",
                 allocation.result()->label())
      .note(loop, "the loop is here");
}

/// One step, from an entry block to before the op that holds it. The op's other regions did not
/// allocate the buffer before, so each of them gets a dealloc.
OrRefusal<HoistPlan> planLeavingRegion(Operation& allocation, Region& region) {
  Operation& op = *region.parentOp();
  if (isLoop(op)) return refuseToCrossLoop(allocation, op.loc());
  HoistPlan step{.before = &op};
  for (BranchPoint branch : regionSuccessors(op, BranchPoint::parent())) {
    if (branch.isParent() || regionSuccessors(op, branch) != std::vector{BranchPoint::parent()})
      return unsupported(allocation.loc(), "`{}` does not run exactly one of its regions",
                         op.name());
    if (branch.region != &region) step.freeAtStart.push_back(&branch.region->front());
  }
  if (op.has(Trait::AllocationScope) && livesOnStack(allocation))
    return unsupported(allocation.loc(), "`{}` releases the buffer", op.name());
  return step;
}

/// One step, from a block to the end of its immediate dominator. Each edge that leaves the paths
/// between the two blocks gets a dealloc, since the old allocation did not run on that way.
OrRefusal<HoistPlan> planLeavingBlock(Operation& allocation, Block& block, Placement& placement) {
  Block* dominator = placement.dominance.immediateDominator(&block);
  std::vector<Block*> path = {&block};
  BlockSet isOnPath;
  isOnPath.insert(&block);
  for (size_t next = 0; next < path.size(); ++next) {
    for (Block* from : placement.flow.predecessorsOf(path[next])) {
      if (from == &block) return refuseToCrossLoop(allocation, block.back()->loc());
      if (from != dominator && placement.dominance.isReachable(from) && isOnPath.insert(from))
        path.push_back(from);
    }
  }

  HoistPlan step{.before = dominator->back()};
  path.front() = dominator;
  for (Block* from : path) {
    if (!from->back()->isKnown())
      return unknown(allocation.loc(), "`{}` may do more than branch", from->back()->name());
    for (unsigned index = 0; index < from->successors().size(); ++index) {
      Block* to = from->successors()[index];
      if (isOnPath.contains(to)) continue;
      if (placement.flow.predecessorsOf(to).size() == 1 &&
          std::ranges::count(from->successors(), to) == 1)
        step.freeAtStart.push_back(to);
      else
        step.freeOnEdges.push_back({from->back(), index});
    }
  }
  return step;
}

}  // namespace

OrRefusal<HoistPlan> planLoopHoisting(Operation& allocation, Placement& placement, bool forStack) {
  forStack |= livesOnStack(allocation);
  SmallVector<ClimbStep> steps = stepsOutOfLoops(allocation, forStack, placement);
  if (steps.empty())
    return unprofitable(allocation.loc(), "{} is in no loop", allocation.result()->label());
  if (std::optional<Refusal> refusal = checkIsMovable(allocation, placement)) return *refusal;

  HoistPlan plan{.allocation = &allocation};
  Operation* place = &allocation;
  bool isSpeculative = false, hasLeftLoop = false;
  for (const ClimbStep& step : steps) {
    isSpeculative = isSpeculative || !certainlyGetsTo(*place, step, allocation);
    std::optional<Refusal> barrier = checkMayLeave(allocation, step, placement.context.force);
    OrRefusal<int64_t> bytes =
        barrier ? std::move(*barrier)
                : checkNewPlace(allocation, *step.before, isSpeculative, placement);
    if (!bytes) {
      plan.obstacle = bytes.failure();
      break;
    }
    if (step.leavesLoop && !std::exchange(hasLeftLoop, true)) {
      OrRefusal<std::vector<Operation*>> deallocs =
          checkDiesInIteration(allocation, *place, placement);
      if (!deallocs) return deallocs.failure();
      plan.oldDeallocs = std::move(*deallocs);
    }
    place = step.before;
    if (!step.leavesLoop) continue;
    // The loops that are still around it may multiply its stack use, so a later step may yet fit.
    plan.obstacle =
        forStack ? checkSpeculativeStack(allocation, *bytes, *place, placement) : std::nullopt;
    if (plan.obstacle) continue;
    plan.before = place;
    plan.speculativeBytes = *bytes;
    // Even a buffer that had no dealloc gets one if the loop may not run: that run did not leak.
    plan.freeAfterLoop = !forStack && (isSpeculative || !plan.oldDeallocs.empty());
  }
  if (!plan.before) return std::move(*plan.obstacle);
  return plan;
}

std::optional<Refusal> checkOneBufferWillDo(Operation& allocation, Operation& outer,
                                            Placement& placement) {
  for (Operation* op = &allocation; op != &outer; op = op->parentOp()) {
    Operation& parent = *op->parentOp();
    if (auto refusal = checkMayLeave(allocation, {&parent, op->parentRegion()}, /*force=*/false))
      return refusal;
    if (parent.has(Trait::AllocationScope) || !op->block()->isEntry())
      return unsupported(allocation.loc(), "`{}` is in the way", parent.name());
  }
  if (&outer == &allocation) return std::nullopt;
  Operation* inBody = &allocation;
  while (!isLoop(*inBody->parentOp()) && inBody->parentOp() != &outer) inBody = inBody->parentOp();
  OrRefusal<std::vector<Operation*>> deallocs =
      checkDiesInIteration(allocation, *inBody, placement);
  return deallocs ? std::nullopt : std::optional(deallocs.failure());
}

OrRefusal<HoistPlan> planBranchHoisting(Operation& allocation, Placement& placement) {
  if (std::optional<Refusal> refusal = checkIsMovable(allocation, placement)) return *refusal;
  DominanceInfo& dominance = placement.dominance;
  Block* goal = allocation.block();
  for (Value* alias : placement.digests.aliasesOf(allocation.result()).values)
    goal = dominance.nearestCommonDominator(goal, alias->parentBlock());
  if (goal == allocation.block())
    return unprofitable(allocation.loc(), "the block of {} dominates all its aliases already",
                        allocation.result()->label());

  HoistPlan plan{.allocation = &allocation, .before = &allocation};
  bool isSpeculative = false, onStack = livesOnStack(allocation);
  while (plan.before->block() != goal) {
    Block& block = *plan.before->block();
    OrRefusal<HoistPlan> step = block.isEntry() ? planLeavingRegion(allocation, *block.region())
                                                : planLeavingBlock(allocation, block, placement);
    isSpeculative |=
        step && (!step->freeAtStart.empty() || !step->freeOnEdges.empty() ||
                 (allocation.numOperands() > 0 &&
                  (!block.isEntry() || !isCertainlyReached(*plan.before, *step->before))));
    OrRefusal<int64_t> bytes =
        step ? checkNewPlace(allocation, *step->before, isSpeculative, placement) : step.failure();
    if (!bytes) {
      plan.obstacle = bytes.failure();
      break;
    }
    if (onStack && !placement.context.force) {
      // The dominator of a block that follows a loop may lie inside that loop.
      if (!block.isEntry() && placement.cycles.isOnCycle(step->before->block()))
        plan.obstacle =
            unknown(allocation.loc(), "{} would pile up on the stack in a loop of branches",
                    allocation.result()->label())
                .note(step->before->loc(), "it would have to go before this branch");
      else
        plan.obstacle = checkSpeculativeStack(allocation, *bytes, *step->before, placement);
      if (plan.obstacle) break;
    }
    plan.before = step->before;
    plan.speculativeBytes = *bytes;
    if (onStack) continue;
    append(plan.freeAtStart, step->freeAtStart);
    append(plan.freeOnEdges, step->freeOnEdges);
  }
  if (plan.before == &allocation) return std::move(*plan.obstacle);
  return plan;
}

}  // namespace minir
