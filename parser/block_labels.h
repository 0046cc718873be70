// Which block each `^label` of one region means. A branch may come before the label that it names,
// so a block is made at its first mention and joins the region at its label.
#pragma once

#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/operation.h"

namespace minir {

class BlockLabels {
 public:
  explicit BlockLabels(Context& context) : context_(context) {}

  /// `label` is in the source, and has its `^`.
  Block* use(std::string_view label, Location loc) { return mention(label, loc).block; }
  /// Appends the block to `region`.
  Block* define(std::string_view label, Location loc, Region& region);
  /// Throws `Error` for the first label that is used but not defined.
  void checkAllDefined() const;

 private:
  struct Label {
    std::string_view text;
    Block* block = nullptr;
    Location loc;  // Of the definition or, until there is one, of the first use.
  };

  Label& mention(std::string_view label, Location loc);

  Context& context_;
  std::vector<Label> labels_;
  HashMap<std::string_view, size_t> positions_;
};

}  // namespace minir
