#include "analysis/liveness.h"

#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/walk.h"

namespace minir {

Liveness::Liveness() : flow_(std::make_shared<ValueFlow>()) {}

Liveness::LiveRange Liveness::computeRange(Value* value) {
  LiveRange range;
  auto usage = [&](const Block* block) -> Usage& {
    auto [entry, isNew] = range.usages.insert(block);
    if (isNew) range.blocks.push_back(block);
    return *entry;
  };
  std::vector<const Block*> pending;
  auto markLiveIn = [&](const Block* block) {
    if (block == value->parentBlock() || usage(block).isLiveIn) return;
    usage(block).isLiveIn = true;
    pending.push_back(block);
  };

  for (Use& use : value->uses()) {
    for (Operation* user = use.owner();; user = user->parentOp()) {
      Operation*& last = usage(user->block()).lastUser;
      bool isFirstInBlock = last == nullptr;
      if (isFirstInBlock || last->isBefore(user)) last = user;
      markLiveIn(user->block());
      if (!isFirstInBlock || user->parentRegion() == value->parentRegion()) break;
    }
  }
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    for (const Block* predecessor : flow_->predecessorsOf(block)) {
      usage(predecessor).isLiveOut = true;
      markLiveIn(predecessor);
    }
  }
  return range;
}

Liveness::Usage Liveness::usageIn(Value* value, const Block* block) {
  auto [range, isNew] = ranges_.insert(value);
  if (isNew) *range = computeRange(value);
  const Usage* usage = range->usages.find(block);
  return usage ? *usage : Usage();
}

bool Liveness::isDeadAfter(Value* value, const Operation& op) {
  auto usesValue = [&](Region& later) { return !later.empty() && isLiveIn(value, &later.front()); };
  for (const Operation* at = &op; at->parentOp(); at = at->parentOp()) {
    Usage usage = usageIn(value, at->block());
    if (usage.isLiveOut || (usage.lastUser && at->isBefore(usage.lastUser))) return false;
    // Its own region, if that runs again, defines it anew.
    if (at->parentRegion() == value->parentRegion()) break;
    if (traverseRegionGraph(*at->parentOp(), BranchPoint::of(*at->parentRegion()), usesValue))
      return false;
  }
  return true;
}

BlockMap<LiveSets> Liveness::liveSets(Operation& root) {
  BlockMap<LiveSets> sets;
  auto record = [&](ValueRange values) {
    for (Value* value : values) {
      LiveRange range = computeRange(value);
      for (const Block* block : range.blocks) {
        if (range.usages[block].isLiveIn) sets[block].in.push_back(value);
        if (range.usages[block].isLiveOut) sets[block].out.push_back(value);
      }
    }
  };
  walk(root, [&](Operation& op) {
    if (&op == &root) return;
    if (!op.previous()) record(op.block()->arguments());
    record(op.results());
  });
  return sets;
}

}  // namespace minir
