#include "transforms/buffers/hoist.h"

#include <deque>
#include <utility>

#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/buffers/hoist_plan.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Splits an edge of the control-flow graph, and returns the new block in its middle.
Block& splitEdge(HoistPlan::Edge edge) {
  Block*& target = edge.branch->successors()[edge.successor];
  Block& between = edge.branch->parentRegion()->addBlock(target->arguments().types());
  between.moveTo(*target->region(), edge.branch->block()->next());
  Builder builder = Builder::atEnd(between);
  BranchOp::create(builder, std::exchange(target, &between), between.arguments());
  return between;
}

void applyHoisting(const HoistPlan& plan, Placement& placement) {
  auto freeAt = [&](Builder builder) {
    builder.setLoc((plan.oldDeallocs.empty() ? plan.allocation : plan.oldDeallocs.front())->loc());
    DeallocOp::create(builder, plan.allocation->result());
  };
  plan.allocation->moveBefore(plan.before);
  if (plan.freeAfterLoop && plan.before->successors().empty())
    freeAt(Builder::after(*plan.before));
  else if (plan.freeAfterLoop)
    for (Operation* exit : placement.exitsAfter(*plan.before->block()))
      freeAt(Builder::before(*exit));
  for (Block* block : plan.freeAtStart) freeAt(Builder::atStart(*block));
  for (HoistPlan::Edge edge : plan.freeOnEdges) freeAt(Builder::atStart(splitEdge(edge)));
  for (Operation* dealloc : plan.oldDeallocs) dealloc->erase();
}

/// Whether the allocation is in no loop, and only loops use it: hoisting has nothing left to do.
bool standsBeforeItsLoops(Operation& allocation) {
  for (Use& use : allocation.result()->uses())
    if (!use.owner()->is<DeallocOp>() && !use.owner()->enclosing<LoopLike>()) return false;
  return allocation.hasUses() && !allocation.enclosing<LoopLike>() && allocation.block()->isEntry();
}

using PlanHoisting = OrRefusal<HoistPlan> (*)(Operation&, Placement&);

void hoistEach(Operation& root, PlanHoisting planHoisting, PassContext& context) {
  Placement placement(context);
  std::deque<HoistPlan> plans;
  walk(root, [&](Operation& allocation) {
    if (!allocatesMemRef(allocation)) return;
    OrRefusal<HoistPlan> plan =
        tryPlan(context, [&] { return planHoisting(allocation, placement); });
    if (!plan) return reportLeftInPlace("hoist", plan.failure(), context.remarks);
    context.remarks.done(allocation.loc(), "hoisted to before `{}`", plan->before->name());
    if (plan->obstacle) context.remarks.refused("hoist further", *plan->obstacle);
    if (livesOnStack(allocation))
      placement.takeStack(allocation, plan->speculativeBytes, *plan->before);
    plans.push_back(std::move(*plan));
  });
  commit(root, context, [&] {
    for (const HoistPlan& plan : plans) applyHoisting(plan, placement);
  });
  context.memory().forgetValues();
}

}  // namespace

std::optional<Refusal> hoistBuffer(Operation& allocation, PassContext& context) {
  Placement placement(context);
  OrRefusal<HoistPlan> plan =
      tryPlan(context, [&] { return planLoopHoisting(allocation, placement); });
  if (!plan) {
    OrRefusal<HoistPlan> other =
        tryPlan(context, [&] { return planBranchHoisting(allocation, placement); });
    if (!other && plan.failure().kind != RefusalKind::Unprofitable) return plan.failure();
    // `independent` takes an alloca out of its loops if it cannot stay, and `hoist` may follow it.
    if (!other && livesOnStack(allocation) && standsBeforeItsLoops(allocation)) {
      context.remarks.refused("hoist further", plan.failure());
      return std::nullopt;
    }
    if (!other) return other.failure();
    plan = std::move(other);
  }
  if (plan->obstacle) context.remarks.refused("hoist further", *plan->obstacle);
  commit(allocation, context, [&] { applyHoisting(*plan, placement); });
  context.memory().forgetValues();
  return std::nullopt;
}

void hoistBuffers(Operation& root, PassContext& context) {
  auto planOnHeap = [](Operation& allocation, Placement& placement) -> OrRefusal<HoistPlan> {
    if (!livesOnStack(allocation)) return planBranchHoisting(allocation, placement);
    return unprofitable(allocation.loc(), "{} is on the stack", allocation.result()->label());
  };
  hoistEach(root, planOnHeap, context);
}

void hoistBuffersFromLoops(Operation& root, PassContext& context) {
  auto plan = [](Operation& op, Placement& placement) { return planLoopHoisting(op, placement); };
  hoistEach(root, plan, context);
}

}  // namespace minir
