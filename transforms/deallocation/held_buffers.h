// The memrefs that keep a buffer alive at one point of a walk through a function.
//
//   %a = memref.alloc()                      held: %a
//   %s = arith.select %c, %a, %m             held: %s, and %a, which is dead but lends to %s
//   memref.load %s[]                         both are released
//
// It is reference counting, done at compile time. Each node is at home in one region, where it is
// released. Seen from a region inside that one, it is simply held.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "transforms/deallocation/buffer_graph.h"

namespace minir {

class HeldBuffers {
 public:
  struct State {
    const Region* home = nullptr;
    bool isHeld = false;
    bool isLive = false;     ///< Whether it still has a use of its own.
    uint32_t borrowers = 0;  ///< The nodes with the same home that are held, and that it lends to.
    BufferNodes lenders;     ///< The held nodes whose buffer it may have.
  };

  explicit HeldBuffers(size_t numNodes) : states_(numNodes), marks_(numNodes) {}

  State& operator[](const BufferNode* node) { return states_[node->number]; }
  bool isHeldIn(const BufferNode* node, const Region* home) {
    return (*this)[node].isHeld && (*this)[node].home == home;
  }

  /// Those of `live` that are at home in the region, and all there that lend to them.
  std::vector<BufferNode*> withLenders(Span<BufferNode*> live, const Region* home);
  /// Holds nodes whose homes and lenders are set. None is live until it is marked so.
  void hold(Span<BufferNode*> nodes);
  /// Ends the own uses of those nodes that are at home there. Returns the nodes that this releases.
  std::vector<BufferNode*> release(Span<BufferNode*> dead, const Region* home);
  /// The same answer, with nothing changed.
  std::vector<BufferNode*> wouldRelease(Span<BufferNode*> dead, const Region* home);

  // One set of nodes, for the step at hand.
  void clearMarks() { ++mark_; }
  /// Whether it was not marked yet.
  bool mark(const BufferNode* node) { return std::exchange(marks_[node->number], mark_) != mark_; }
  bool isMarked(const BufferNode* node) const { return marks_[node->number] == mark_; }

 private:
  std::vector<State> states_;
  std::vector<uint64_t> marks_;
  uint64_t mark_ = 1;
};

}  // namespace minir
