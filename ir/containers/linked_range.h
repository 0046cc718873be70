// Iteration over an intrusive list: the ops of a block, the blocks of a region, the uses of a
// value.
#pragma once

#include <cstddef>
#include <iterator>

namespace minir {

/// The nodes from `first` along `Step`. An iterator reads ahead by one, so the loop's body may
/// erase or move the current node (but not the next); a node inserted right after it is not
/// visited.
template <class Node, Node* (Node::*Step)() const>
class LinkedRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Node;
    using difference_type = std::ptrdiff_t;
    using pointer = Node*;
    using reference = Node&;

    Iterator() = default;
    explicit Iterator(Node* node) : node_(node), next_(node ? (node->*Step)() : nullptr) {}
    Node& operator*() const { return *node_; }
    Node* operator->() const { return node_; }
    Iterator& operator++() { return *this = Iterator(next_); }
    Iterator operator++(int) {
      Iterator old = *this;
      ++*this;
      return old;
    }
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

   private:
    Node* node_ = nullptr;
    Node* next_ = nullptr;
  };

  explicit LinkedRange(Node* first) : first_(first) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(); }
  bool empty() const { return first_ == nullptr; }

 private:
  Node* first_;
};

}  // namespace minir
