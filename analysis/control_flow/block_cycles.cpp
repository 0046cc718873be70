#include "analysis/control_flow/block_cycles.h"

#include <vector>

#include "analysis/control_flow/components.h"

namespace minir {

const Block* BlockCycles::cycleOf(const Block* block) {
  if (block->successors().empty()) return nullptr;
  if (const Block** known = cycles_.find(block)) return *known;

  std::vector<Block*> blocks;
  for (Block& sibling : block->region()->blocks()) blocks.push_back(&sibling);
  forEachComponent<Block>(
      blocks, [](Block* from, std::vector<Block*>& to) { append(to, from->successors()); },
      [&](Span<Block*> component) {
        Block* first = component.front();
        bool isCycle = component.size() > 1 || contains(first->successors(), first);
        for (Block* member : component) cycles_[member] = isCycle ? first : nullptr;
      });
  return cycles_[block];
}

}  // namespace minir
