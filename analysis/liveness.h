// Liveness: a value is live where some path still leads to a use of it.
//
//   ^entry:  %a = ...   cf.cond_br %c, ^left, ^right       %a is live out of ^entry,
//   ^left:   use(%a)                                       live into ^left,
//   ^right:  ...                                           and dead in ^right
//
// A use in a nested region also counts as a use by each op around it. A value is analysed when it
// is first asked about, by a backward dataflow analysis that starts at its uses, so the cost is the
// size of its live range. Changing branches, or the uses of a value that was asked about,
// invalidates it.
#pragma once

#include <memory>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

class FlowGraph;

/// The values that are live at the two ends of a block, in the order of their definitions.
struct LiveSets {
  std::vector<Value*> in;
  std::vector<Value*> out;
};

class Liveness {
 public:
  Liveness();

  /// These two look at paths within the block's own region. An argument is not live into its block.
  bool isLiveIn(Value* value, const Block* block) { return usageIn(value, block).isLiveIn; }
  bool isLiveOut(Value* value, const Block* block) { return usageIn(value, block).isLiveOut; }
  /// The last op of `block` that uses the value or holds a use of it; or null.
  Operation* lastUser(Value* value, const Block* block) { return usageIn(value, block).lastUser; }
  /// Whether no use can follow `op`, not even in a later iteration of a loop around it.
  bool isDeadAfter(Value* value, const Operation& op);

  /// For all blocks under `root`, of the values defined under it. The answer itself can be as large
  /// as blocks times values.
  BlockMap<LiveSets> liveSets(Operation& root);

 private:
  struct Usage {
    Operation* lastUser = nullptr;
    bool isLiveIn = false;
    bool isLiveOut = false;
  };
  struct LiveRange {
    HashMap<const Block*, Usage> usages;
    std::vector<const Block*> blocks;  // The keys of `usages`.
  };

  LiveRange computeRange(Value* value);
  Usage usageIn(Value* value, const Block* block);

  std::shared_ptr<FlowGraph> graph_;
  ValueMap<LiveRange> ranges_;
};

}  // namespace minir
