// The labels of the blocks of one region, and the comments that name their predecessors.
//
//   ^loop(%i: index):  // 2 preds: ^bb0, ^loop
#pragma once

#include <string>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

class PrintedLabels {
 public:
  /// Blocks keep their names unless those clash, or `renumber` asks for `^bb0`, `^bb1`, ...
  PrintedLabels(const Region& region, bool renumber);

  void appendLabel(std::string& out, const Block* block) const;
  /// Nothing for an entry block that is not branched to.
  void appendPredecessors(std::string& out, const Block& block) const;

 private:
  struct Entry {
    std::string name;
    std::vector<const Block*> predecessors;  // One for each edge.
  };

  BlockMap<Entry> entries_;
};

}  // namespace minir
