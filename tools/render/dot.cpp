#include "tools/render/dot.h"

#include <fmt/format.h>

namespace minir {
namespace {

std::string dotAttributes(std::string_view label, std::string_view style) {
  if (label.empty()) return std::string(style);
  std::string text = "label=\"";
  for (char c : label) {
    if (c == '"' || c == '\\') text += '\\';
    if (c == '&')
      text += "&amp;";  // Graphviz reads entities in every label.
    else
      text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return fmt::format("{}\"{}{}", text, style.empty() ? "" : ", ", style);
}

}  // namespace

void DotGraph::node(std::string_view id, std::string_view label, std::string_view style) {
  body_ += fmt::format("  {} [{}];\n", id, dotAttributes(label, style));
}

void DotGraph::edge(std::string_view from, std::string_view to, std::string_view label,
                    std::string_view style) {
  body_ += fmt::format("  {} -> {}", from, to);
  if (!label.empty() || !style.empty()) body_ += fmt::format(" [{}]", dotAttributes(label, style));
  body_ += ";\n";
}

void DotGraph::beginGroup(std::string_view label) {
  body_ += fmt::format("  subgraph cluster{} {{ {};\n", groups_++, dotAttributes(label, {}));
}

std::string DotGraph::text() const {
  return "digraph {\n  node [shape=box, fontname=monospace];\n" + body_ + "}\n";
}

std::string dotId(const Operation& op) { return fmt::format("op{}", op.id()); }
std::string dotId(const Value& value) { return fmt::format("value{}", value.id()); }
std::string dotId(const Block& block) { return fmt::format("block{}", block.id()); }

}  // namespace minir
