#include "transforms/deallocation/ownership.h"

#include <algorithm>
#include <utility>

#include "ir/dialects/scf.h"
#include "transforms/deallocation/ownership_walk.h"

namespace minir {
namespace {

/// A memref that owns only sometimes gets a flag if a free depends on that, there or further on.
void chooseFlags(OwnershipPlan& plan) {
  plan.hasFlag.resize(plan.ownership.size());
  bool hasGrown = true;
  auto add = [&](const BufferNode* node) {
    if (!plan.hasFlag[node->number]) plan.hasFlag[node->number] = hasGrown = true;
  };
  auto ask = [&](const BufferNode* owner) {
    if (plan.of(*owner) == Ownership::Sometimes) add(owner);
  };
  for (const PlannedFree& free : plan.frees) ask(free.owner);
  while (std::exchange(hasGrown, false)) {
    for (auto edge = plan.edges.rbegin(); edge != plan.edges.rend(); ++edge) {
      // One operand may go to both a loop's argument and its result. Then both get a flag, or
      // neither.
      for (const OwnershipEdge::Passed& passed : edge->passed)
        if (plan.passesFlag(passed)) std::ranges::for_each(passed.targets, add);
      for (const OwnershipEdge::Handover& handover : edge->handovers)
        if (!handover.isCertain || plan.passesFlag(edge->passed[handover.takers.front()]))
          ask(handover.owner);
    }
  }
}

}  // namespace

OwnershipPlan planOwnership(BufferGraph& graph) {
  for (BufferNode& node : graph.nodes()) {
    if (!node.mayBeNew()) continue;
    node.isLeft = node.escape || (node.returned && node.returned->mayBeForeign) ||
                  node.value->definingOp()->attr("bufferization.manual_deallocation");
  }
  std::vector<OwnershipPlan::LeftBuffer> left;
  std::vector<MergeFacts> carried(graph.nodes().size());
  while (true) {
    OwnershipWalk walk(graph, carried);
    if (!walk.isStable) continue;
    size_t numLeft = left.size();
    ValueSet seen;
    for (Operation* dealloc : walk.irregularDeallocs) {
      BufferGraph::walkInputs(graph.freedBy(*dealloc), [&](BufferNode& node) {
        if (node.mayBeNew() && !std::exchange(node.isLeft, true)) left.push_back({&node, dealloc});
        return seen.insert(node.value);
      });
    }
    if (left.size() == numLeft) {
      walk.plan.leftToDeallocs = std::move(left);
      chooseFlags(walk.plan);
      return std::move(walk.plan);
    }
    carried.assign(carried.size(), {});
  }
}

bool isGuardedDealloc(Operation& dealloc) {
  return dealloc.parentOp()->is<IfOp>() && !dealloc.previous() &&
         dealloc.next() == dealloc.block()->back() && dealloc.parentOp()->numResults() == 0;
}

}  // namespace minir
