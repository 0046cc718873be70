// Loops that are made of branches: the cycles of a region's control-flow graph.
//
//   ^entry:  cf.br ^head
//   ^head:   cf.cond_br %more, ^body, ^exit      ^head and ^body lie on a cycle
//   ^body:   cf.br ^head
//
// A region is analysed, in linear time, when one of its blocks is first asked about. Changing
// branches invalidates the answers; adding, moving and erasing other ops does not.
#pragma once

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

class BlockCycles {
 public:
  /// Whether branches lead from the block back to itself. Loops of regions around it do not count.
  bool isOnCycle(const Block* block) { return cycleOf(block) != nullptr; }
  /// One block that stands for the strongly connected component of `block`; null if it is on no
  /// cycle.
  const Block* cycleOf(const Block* block);

 private:
  BlockMap<const Block*> cycles_;
};

}  // namespace minir
