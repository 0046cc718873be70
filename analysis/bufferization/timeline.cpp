#include "analysis/bufferization/timeline.h"

#include <algorithm>

#include "analysis/bufferization/bufferizable.h"
#include "analysis/control_flow/components.h"

namespace minir {

Timeline::Timeline(Operation& scope) {
  for (Region& region : scope.regions()) addRegion(region, nullptr);
  opPeriods_[&scope] = {0, ++now_};
}

void Timeline::addRegion(Region& region, Block* onCycle) {
  if (region.empty()) return;
  if (region.hasOneBlock()) return addBlock(region.front(), onCycle);

  // Within a component, blocks are in depth-first order, which puts dominators first.
  std::vector<std::vector<Block*>> components;
  forEachComponent<Block>(
      {&region.front()},
      [](Block* block, std::vector<Block*>& edges) { append(edges, block->successors()); },
      [&](Span<Block*> component) { components.push_back(toVector(component)); });
  std::ranges::reverse(components);
  for (const std::vector<Block*>& blocks : components) {
    bool isCycle = blocks.size() > 1 || contains(blocks[0]->successors(), blocks[0]);
    Tick first = now_ + 1;
    for (Block* block : blocks) addBlock(*block, isCycle ? block : onCycle);
    if (!isCycle) continue;
    for (Block* block : blocks) blockPlaces_[block].cycle = {first, now_};
  }
  for (Block& unreachable : region.blocks())
    if (!blockPlaces_.contains(&unreachable)) addBlock(unreachable, onCycle);
}

void Timeline::addBlock(Block& block, Block* onCycle) {
  addTensors(block.arguments());
  blockPlaces_[&block] = {.start = ++now_, .onCycle = onCycle};
  for (Operation& op : block.ops()) {
    ops_.push_back(&op);
    Tick first = ++now_;
    if (op.numRegions() > 0 && !op.has(Trait::IsolatedFromAbove)) {
      for (Region& region : op.regions()) addRegion(region, onCycle);
      ++now_;
    }
    opPeriods_[&op] = {first, now_};
    addTensors(op.results());
  }
}

void Timeline::addTensors(ValueRange values) {
  for (Value* value : values)
    if (isTensor(value)) tensors_.push_back(value);
}

Tick Timeline::definitionOf(const Value* value) const {
  if (Operation* op = value->definingOp()) return of(op).last;
  const BlockPlace* place = blockPlaces_.find(value->parentBlock());
  return place ? place->start : 0;
}

bool Timeline::reaches(Block* from, Block* to, Block* avoided) {
  auto [reaching, isNew] = reaching_.insert(uint64_t{to->id()} << 32 | avoided->id());
  std::vector<Block*> pending;
  if (isNew) pending.push_back(to);
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (block == avoided) continue;
    for (Block* predecessor : flow_.predecessorsOf(block))
      if (reaching->insert(predecessor)) pending.push_back(predecessor);
  }
  return reaching->contains(from);
}

}  // namespace minir
