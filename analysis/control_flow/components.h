// Strongly connected components: the largest groups of nodes that can all reach each other.
//
//   a -> b <-> c -> d          {d}, then {b, c}, then {a}
//
// This is Tarjan's algorithm with its own stack, so a path may be of any length. It finds cycles of
// branches and of calls, and gives an order in which a fact can be worked out from the facts of a
// node's successors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/containers/span.h"

namespace minir {

/// Calls `visit(Span<Node*>)` for each component that can be reached from `starts`, after those
/// that it leads to. `appendSuccessors(Node*, std::vector<Node*>&)` is called once for each node.
/// A node is an op, a block or a value.
template <class Node, class AppendSuccessors, class Visit>
void forEachComponent(Span<Node*> starts, AppendSuccessors appendSuccessors, Visit visit) {
  constexpr size_t kFinished = SIZE_MAX;
  struct Frame {
    size_t position;   // Of its node in `open`.
    size_t lowest;     // The lowest position that the node is known to reach.
    size_t firstEdge;  // Its successors that are still to be tried are `edges` from here on.
  };
  IdMap<Node, size_t> positions;
  std::vector<Node*> open;  // Seen, and in no component yet.
  std::vector<Node*> edges;
  std::vector<Frame> path;

  auto follow = [&](Node* node) {
    auto [position, isNew] = positions.insert(node, open.size());
    if (isNew) {
      path.push_back({open.size(), open.size(), edges.size()});
      open.push_back(node);
      appendSuccessors(node, edges);
      std::reverse(edges.begin() + path.back().firstEdge, edges.end());
    } else if (!path.empty()) {
      path.back().lowest = std::min(path.back().lowest, *position);
    }
  };
  auto retreat = [&] {
    Frame frame = path.back();
    path.pop_back();
    if (frame.lowest < frame.position) {
      path.back().lowest = std::min(path.back().lowest, frame.lowest);
      return;
    }
    Span<Node*> component = Span<Node*>(open).dropFront(frame.position);
    for (Node* node : component) positions[node] = kFinished;
    visit(component);
    open.resize(frame.position);
  };

  for (Node* start : starts) {
    follow(start);
    while (!path.empty()) {
      if (edges.size() == path.back().firstEdge) {
        retreat();
        continue;
      }
      Node* next = edges.back();
      edges.pop_back();
      follow(next);
    }
  }
}

}  // namespace minir
