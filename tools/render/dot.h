// Writing a directed graph in Graphviz's DOT language. Any label is shown as plain text.
#pragma once

#include <string>
#include <string_view>

#include "ir/operation.h"

namespace minir {

class DotGraph {
 public:
  /// `style` is DOT text of the caller's own, such as `shape=ellipse`. Nodes are boxes by default.
  void node(std::string_view id, std::string_view label, std::string_view style = {});
  void edge(std::string_view from, std::string_view to, std::string_view label = {},
            std::string_view style = {});
  /// The nodes between these two calls are drawn in one frame.
  void beginGroup(std::string_view label);
  void endGroup() { body_ += "  }\n"; }

  std::string text() const;

 private:
  std::string body_;
  unsigned groups_ = 0;
};

/// Names for nodes.
std::string dotId(const Operation& op);
std::string dotId(const Value& value);
std::string dotId(const Block& block);

}  // namespace minir
