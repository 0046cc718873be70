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

/// The operand through which the node's buffer may also be seen at another address; or null. Of all
/// views, only a `memref.view` moves the address. A callee may have taken one.
Use* findShift(const BufferNode& node, const BufferGraph& graph) {
  Use* shift = node.shift;
  if (node.returned && node.returned->mayBeForeign)
    for (Use& use : node.value->definingOp()->uses())
      if (contains(node.inputs, graph.nodeOf(use.get()))) shift = &use;
  return shift;
}

/// The memrefs whose addresses may be compared at run time: an owner that hands its buffer over,
/// and each memref of which only its address can tell whether it takes that buffer.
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

/// A comparison of addresses would take a shifted view for another buffer, which would then be
/// freed while the view is in use. So a buffer that has such a view, and whose address is compared,
/// is left unfreed. Returns whether there is any.
bool leaveShiftedBuffers(BufferGraph& graph, const OwnershipPlan& plan) {
  bool hasLeftAny = false;
  ValueSet seen, seenBehindShift;
  for (BufferNode* start : findComparedMemRefs(plan)) {
    BufferGraph::walkInputs(start, [&](BufferNode& node) {
      if (Use* shift = findShift(node, graph)) {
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

// The walk is repeated until the facts on back edges are stable. A buffer that then has to be left
// changes who owns what, so the analysis starts over without it.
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
