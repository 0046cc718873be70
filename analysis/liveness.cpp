#include "analysis/liveness.h"

#include "analysis/control_flow/dataflow.h"
#include "analysis/control_flow/region_graph.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// The liveness of one value, as a backward dataflow problem. The state says whether it is live:
///
///   live at the start of a block = (used in the block, or live at its end) and not defined in it
///   live at the end of a block   = live at the start of some successor
class LivenessOfValue final : public Dataflow<bool> {
 public:
  LivenessOfValue(FlowGraph& graph, const Value* value)
      : Dataflow(graph, FlowDirection::Backward), value_(value) {}

 private:
  bool join(bool& isLive, const bool& other) override {
    bool grows = other && !isLive;
    isLive |= other;
    return grows;
  }
  // The solver comes only to blocks that use the value, or at whose end it is live.
  void transferStretch(const Stretch& stretch, bool& isLive) override {
    isLive = stretch.block != value_->parentBlock();
  }
  // Dead is the default, so it need not spread. That keeps the cost to the size of the live range.
  bool cross(const FlowEdge&, bool& isLive) override { return isLive; }

  const Value* value_;
};

}  // namespace

Liveness::Liveness() : graph_(std::make_shared<FlowGraph>(/*entersRegions=*/false)) {}

Liveness::LiveRange Liveness::computeRange(Value* value) {
  LiveRange range;
  LivenessOfValue solver(*graph_, value);
  // A use in a nested region counts as a use by each op around it, out to the value's own region.
  for (Use& use : value->uses()) {
    for (Operation* user = use.owner();; user = user->parentOp()) {
      Operation*& last = range.usages[user->block()].lastUser;
      bool isFirstInBlock = last == nullptr;
      if (isFirstInBlock || last->isBefore(user)) last = user;
      if (isFirstInBlock) solver.seed(graph_->startOf(*user->block()), false);
      if (!isFirstInBlock || user->parentRegion() == value->parentRegion()) break;
    }
  }
  solver.solve();
  for (const Stretch* stretch : solver.reached()) {
    Usage& usage = range.usages[stretch->block];
    usage.isLiveOut = *solver.inputOf(*stretch);
    usage.isLiveIn = stretch->block != value->parentBlock();
    range.blocks.push_back(stretch->block);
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
