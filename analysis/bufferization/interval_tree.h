// Sets of items that each have an interval, searched for those that overlap a given one.
//
// A set is an interval tree: a search tree by the first tick, in which each node also knows the
// last tick below it, so that a search skips what ends too early and what starts too late. It is a
// treap, whose priorities are hashes of the nodes' numbers; so it is balanced, and the same on
// every run. All sets of an index share one vector of nodes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/bufferization/timeline.h"

namespace minir {

template <class Item>
class IntervalTrees {
 public:
  /// Empty by default.
  struct Set {
    uint32_t root = 0;
    uint32_t size = 0;
  };

  void insert(Set& set, OpInterval interval, const Item& item) {
    nodes_.push_back({.item = &item, .interval = interval});
    link(set, static_cast<uint32_t>(nodes_.size() - 1));
  }

  /// Moves the smaller set into the larger, so no item moves more than log n times in all.
  Set merge(Set a, Set b) {
    if (a.size < b.size) std::swap(a, b);
    moveTree(b.root, a);
    return a;
  }

  /// Offers `stop` each item that overlaps `interval`, earliest first; returns whether it took one.
  template <class Stop>
  bool search(Set set, OpInterval interval, const Stop& stop) const {
    return searchTree(set.root, interval, stop);
  }

 private:
  struct Node {
    const Item* item = nullptr;
    OpInterval interval;
    Tick lastBelow = 0;
    uint32_t child[2] = {0, 0};
  };

  static uint64_t priority(uint32_t node) { return hashCombine(hashCombine(0, node), 1); }

  void link(Set& set, uint32_t node) {
    nodes_[node].child[0] = nodes_[node].child[1] = 0;
    update(node);
    set = {insertBelow(set.root, node), set.size + 1};
  }
  void moveTree(uint32_t tree, Set& to) {
    if (tree == 0) return;
    Node old = nodes_[tree];
    moveTree(old.child[0], to);
    link(to, tree);
    moveTree(old.child[1], to);
  }
  void update(uint32_t at) {
    Node& node = nodes_[at];
    node.lastBelow = std::max(node.interval.last, std::max(nodes_[node.child[0]].lastBelow,
                                                           nodes_[node.child[1]].lastBelow));
  }

  /// Returns the new root of `tree`.
  uint32_t insertBelow(uint32_t tree, uint32_t node) {
    if (tree == 0) return node;
    Tick first = nodes_[node].interval.first;
    Tick here = nodes_[tree].interval.first;
    unsigned side = first > here || (first == here && node > tree) ? 1 : 0;
    uint32_t child = nodes_[tree].child[side] = insertBelow(nodes_[tree].child[side], node);
    nodes_[tree].lastBelow = std::max(nodes_[tree].lastBelow, nodes_[node].interval.last);
    if (child != node || priority(child) <= priority(tree)) return tree;
    nodes_[tree].child[side] = std::exchange(nodes_[child].child[1 - side], tree);
    update(tree);
    update(child);
    return child;
  }

  template <class Stop>
  bool searchTree(uint32_t tree, OpInterval interval, const Stop& stop) const {
    if (tree == 0 || nodes_[tree].lastBelow < interval.first) return false;
    const Node& node = nodes_[tree];
    if (searchTree(node.child[0], interval, stop)) return true;
    if (node.interval.first > interval.last) return false;
    return (node.interval.overlaps(interval) && stop(*node.item)) ||
           searchTree(node.child[1], interval, stop);
  }

  std::vector<Node> nodes_ = std::vector<Node>(1);  // Node 0 stands for no node.
};

}  // namespace minir
