// One forward pass of the ownership analysis (ownership.h). It keeps the set of held memrefs up to
// date op by op, and records a free wherever an owner is released:
//
//   %a = memref.alloc()            held: %a
//   cf.cond_br %c, ^use, ^exit     %a is not live into ^exit, so it is freed on that edge
//
// At each edge it tells the merges there whether they get a buffer, and from whom they borrow.
#pragma once

#include <vector>

#include "transforms/deallocation/held_buffers.h"
#include "transforms/deallocation/ownership.h"

namespace minir {

/// What the edges to a merge have brought.
struct MergeFacts {
  Ownership ownership = Ownership::Unset;
  BufferNodes lenders;

  /// Returns whether anything is new.
  bool join(const MergeFacts& other);
};

class OwnershipWalk {
 public:
  /// `carried` is what back edges have brought in earlier passes, by node. This pass adds to it.
  OwnershipWalk(BufferGraph& graph, std::vector<MergeFacts>& carried)
      : graph_(graph), carried_(carried), facts_(carried), held_(carried.size()) {
    plan.ownership.resize(carried.size());
    walkRegion(graph.function().region());
  }

  OwnershipPlan plan;
  bool isStable = true;
  /// The program's own deallocs that cannot take their buffers over.
  std::vector<Operation*> irregularDeallocs;

 private:
  using Nodes = std::vector<BufferNode*>;

  bool mayOwn(const BufferNode* node) const { return plan.of(*node) > Ownership::Never; }
  Ownership ownershipOf(const BufferNode& node) const;
  Nodes define(ValueRange values, const Region* home);
  void freeAt(const Nodes& released, PlannedFree place);

  void walkRegion(Region& region);
  void walkBlock(Block& block);
  Nodes walkOp(Operation& op);
  Nodes walkChoice(Operation& op);
  Nodes walkLoop(Operation& op);
  Nodes walkDealloc(Operation& op, BufferNode* freed);
  void leave(Operation& terminator, const Nodes& held);

  bool shouldOwn(BufferNode* merge, Operation& op, FunctionRef<bool(BufferNode*)> isMovable);
  OwnershipEdge edgeOf(Operation& op, unsigned successor) const;
  bool handOver(OwnershipEdge& edge, const Nodes& ending);
  bool isSureToTake(const BufferNode* node, const ValueSet& taken, unsigned depth) const;

  BufferGraph& graph_;
  std::vector<MergeFacts>& carried_;
  std::vector<MergeFacts> facts_;
  HeldBuffers held_;
};

}  // namespace minir
