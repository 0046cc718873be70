// Ownership: at each point of a function, each live heap buffer has one memref that has to free it.
//
// An allocation owns its buffer. A memref that may have the buffer of an owner *borrows* it, and
// the owner is held for as long as it, or any of its borrowers, is live. Then it is freed. If
// control first leaves the owner's scope, the owner hands its buffer over to the memref that takes
// it along:
//
//   %a = memref.alloc()                      %a owns
//   %r = scf.for ... (%old = %a) {           %a is dead here, and hands over to %old
//     %new = memref.alloc()
//     memref.copy %old, %new                 %old is dead: free it
//     scf.yield %new                         %new hands over to %old, and to %r
//   }
//
// Here every edge hands a buffer to %old, so it always owns one. Were %a an argument, %old would
// own only sometimes, and would get an `i1` beside it that says when. These facts come from a
// forward dataflow analysis, which is repeated until the back edges add nothing new.
//
// A dealloc that the program has is a handover too. Where that does not work out, because the
// buffer is still needed on some path, the buffer is left to the program.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "transforms/deallocation/buffer_graph.h"

namespace minir {

enum class Ownership : uint8_t { Unset, Never, Always, Sometimes };

/// An owner that is freed at a place: before `before`, or else at the end of `block`. If `block` is
/// null, the place is the empty `region`.
struct PlannedFree {
  BufferNode* owner = nullptr;
  Block* block = nullptr;
  Operation* before = nullptr;
  Region* region = nullptr;
};

/// An op that passes memrefs on: along an edge, to the caller, or to be freed.
struct OwnershipEdge {
  struct Passed {
    BufferNode* node = nullptr;  ///< Null in code that cannot be reached.
    BufferNodes targets;         ///< The merges that it becomes.
  };
  /// An owner that ends here. The first of `takers` that has its buffer gets that; if none has, the
  /// buffer is freed.
  struct Handover {
    BufferNode* owner = nullptr;
    SmallVector<unsigned, 2> takers;  ///< Positions in `passed`.
    bool isCertain = false;           ///< The one taker is the owner itself.
  };

  Operation* op = nullptr;
  unsigned successor = 0;  ///< If the op is a branch.
  std::vector<Passed> passed;
  std::vector<Handover> handovers;

  bool mayFree() const { return !std::ranges::all_of(handovers, &Handover::isCertain); }
};

struct OwnershipPlan {
  /// A dealloc of the program's own, and a new buffer that is left to it.
  struct LeftBuffer {
    BufferNode* node = nullptr;
    Operation* dealloc = nullptr;
  };

  std::vector<Ownership> ownership;  ///< By the numbers of the nodes.
  std::vector<bool> hasFlag;         ///< Likewise: whether the program has to know at run time.
  std::vector<PlannedFree> frees;
  std::vector<OwnershipEdge> edges;
  std::vector<LeftBuffer> leftToDeallocs;

  Ownership of(const BufferNode& node) const { return ownership[node.number]; }
  bool passesFlag(const OwnershipEdge::Passed& passed) const {
    return std::ranges::any_of(passed.targets,
                               [&](BufferNode* target) { return hasFlag[target->number]; });
  }
};

/// Changes no IR, but marks the nodes that are left.
OwnershipPlan planOwnership(BufferGraph& graph);

/// Inserts the deallocs, and the flags and comparisons that some of them need.
void applyOwnership(BufferGraph& graph, const OwnershipPlan& plan);

/// Whether the dealloc is all that a conditional does: the form of a free that depends on a flag.
bool isGuardedDealloc(Operation& dealloc);

}  // namespace minir
