#include "transforms/deallocation/ownership.h"

#include <algorithm>
#include <utility>

#include "ir/constants.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/scf.h"
#include "ir/walk.h"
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

/// For the nodes whose buffers may also be seen at another address, the operand that leads there.
/// Of all views, only a `memref.view` moves the address. A callee may have taken one.
ValueMap<Use*> findShiftedBuffers(BufferGraph& graph) {
  ValueMap<Use*> shifted;
  walk(graph.function(), [&](Operation& op) {
    auto view = op.as<MemRefViewOp>();
    if (view && constantInteger(view.byteShift()) != 0)
      if (BufferNode* node = graph.nodeOf(view.source())) shifted[node->value] = &op.use(0);
  });
  for (BufferNode& node : graph.nodes())
    if (node.returned && node.returned->mayBeForeign)
      for (Use& use : node.value->definingOp()->uses())
        if (contains(node.inputs, graph.nodeOf(use.get()))) shifted[node.value] = &use;
  return shifted;
}

/// The memrefs whose addresses may have to tell whether they take the buffer of an owner, and those
/// owners.
std::vector<BufferNode*> findComparedMemRefs(const OwnershipPlan& plan) {
  std::vector<BufferNode*> compared;
  for (const OwnershipEdge& edge : plan.edges) {
    for (const OwnershipEdge::Handover& handover : edge.handovers) {
      auto isKnown = [&](const BufferNode* node) {
        return node == handover.owner || node->inputs.empty() ||
               plan.of(*node) == Ownership::Always;
      };
      for (unsigned taker : handover.takers) {
        BufferNode* node = edge.passed[taker].node;
        if (isKnown(node) ||
            (node->kind == BufferNode::Kind::Select && std::ranges::all_of(node->inputs, isKnown)))
          continue;
        compared.push_back(node);
        compared.push_back(handover.owner);
      }
    }
  }
  return compared;
}

/// A shifted view would be taken for another buffer, and its own would be freed under it. So a
/// buffer is left if it has one, and is to be known by its address. Returns whether any is.
bool leaveShiftedBuffers(BufferGraph& graph, const OwnershipPlan& plan) {
  std::vector<BufferNode*> compared = findComparedMemRefs(plan);
  if (compared.empty()) return false;
  ValueMap<Use*> shifted = findShiftedBuffers(graph);
  bool hasLeftAny = false;
  ValueSet seen, seenBehindShift;
  for (BufferNode* start : compared) {
    BufferGraph::walkInputs(start, [&](BufferNode& node) {
      if (Use* shift = shifted.lookup(node.value)) {
        BufferGraph::walkInputs(&node, [&](BufferNode& buffer) {
          if (buffer.mayBeNew() && !std::exchange(buffer.isLeft, true)) {
            buffer.escape = shift;
            hasLeftAny = true;
          }
          return seenBehindShift.insert(buffer.value);
        });
      }
      return seen.insert(node.value);
    });
  }
  return hasLeftAny;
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
    if (left.size() == numLeft && !leaveShiftedBuffers(graph, walk.plan)) {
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
