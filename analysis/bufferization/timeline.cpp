#include "analysis/bufferization/timeline.h"

#include <algorithm>

#include "analysis/bufferization/bufferizable.h"
#include "analysis/control_flow/components.h"

namespace minir {

namespace {

/// Each level of cycles within cycles takes another pass over their blocks.
constexpr unsigned kBranchCycleLevels = 16;

}  // namespace

Timeline::Timeline(Operation& scope) {
  for (Region& region : scope.regions()) addRegion(region, nullptr);
  opIntervals_[&scope] = {0, ++now_};
}

void Timeline::addRegion(Region& region, const BranchCycle* cycle) {
  if (region.empty()) return;
  if (region.front().successors().empty())
    addBlock(region.front(), cycle);
  else
    addBlocks({&region.front()}, [](Block*) { return true; }, cycle, 1);
  for (Block& unreachable : region.blocks())
    if (!blockPlaces_.contains(&unreachable)) addBlock(unreachable, cycle);
}

/// Adds the blocks that can be reached from `starts` through those that are left.
void Timeline::addBlocks(Span<Block*> starts, FunctionRef<bool(Block*)> isLeft,
                         const BranchCycle* cycle, unsigned depth) {
  std::vector<std::vector<Block*>> components;
  forEachComponent<Block>(
      starts,
      [&](Block* block, std::vector<Block*>& edges) {
        for (Block* successor : block->successors())
          if (isLeft(successor)) edges.push_back(successor);
      },
      [&](Span<Block*> component) { components.push_back(toVector(component)); });
  std::ranges::reverse(components);
  for (const std::vector<Block*>& blocks : components) {
    if (blocks.size() > 1 || contains(blocks[0]->successors(), blocks[0]))
      addCycle(blocks, cycle, depth);
    else
      addBlock(*blocks[0], cycle);
  }
}

/// The blocks are in depth-first order, which puts dominators first.
void Timeline::addCycle(Span<Block*> blocks, const BranchCycle* outer, unsigned depth) {
  BranchCycle& cycle = cycles_.emplace_back(
      BranchCycle{{now_ + 1, 0}, blocks[0]->region(), outer, depth == kBranchCycleLevels});
  addBlock(*blocks[0], &cycle);
  if (cycle.hidesCycles) {
    for (Block* block : blocks.dropFront()) addBlock(*block, &cycle);
  } else {
    BlockSet rest;
    for (Block* block : blocks.dropFront()) rest.insert(block);
    addBlocks(
        blocks.dropFront(), [&](Block* block) { return rest.contains(block); }, &cycle, depth + 1);
  }
  cycle.interval.last = now_;
}

void Timeline::addBlock(Block& block, const BranchCycle* cycle) {
  addTensors(block.arguments());
  blockPlaces_[&block] = {.start = ++now_, .cycle = cycle};
  for (Operation& op : block.ops()) {
    ops_.push_back(&op);
    Tick first = ++now_;
    if (op.numRegions() > 0 && !op.has(Trait::IsolatedFromAbove)) {
      for (Region& region : op.regions()) addRegion(region, cycle);
      ++now_;
    }
    opIntervals_[&op] = {first, now_};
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
