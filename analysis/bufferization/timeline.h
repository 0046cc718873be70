// A linear order of the ops of one function, as a linear-scan register allocator uses. Each op gets
// a number. Any op that can run between the definition of a value and a use of it has a number
// between theirs, or lies in a loop around the use. So a live range is an interval of numbers.
//
//   %t = ...              1
//   scf.for ... {         2 to 7      an op's interval contains those of the ops in it
//     use(%t)             4
//     ...                 5, 6        these too run between %t and a use of it
//   }
//
// Blocks are in a weak topological order. Each follows its predecessors, except that the blocks of
// a cycle of branches are kept together: first its header, and then the others, ordered as if
// nothing branched to the header. So cycles nest as loops do, and every back edge goes to the
// header of a cycle that it is in.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// A position in that order. An op with regions has one at its start and another at its end.
using Tick = uint32_t;

/// The ops from `first` to `last`, both included. It is empty by default.
struct OpInterval {
  Tick first = 1;
  Tick last = 0;

  bool empty() const { return last < first; }
  bool overlaps(OpInterval other) const {
    return !empty() && first <= other.last && other.first <= last;
  }
};

/// A loop that is made of branches.
struct BranchCycle {
  OpInterval interval;
  const Region* region = nullptr;
  const BranchCycle* outer = nullptr;  ///< The next one around it, in any region.
  /// It is nested so deeply that the cycles within it were not looked for.
  bool hidesCycles = false;
};

class Timeline {
 public:
  /// Of the ops in `scope`, without looking into those that are isolated from above.
  explicit Timeline(Operation& scope);

  /// In order, so each comes after those that dominate it.
  const std::vector<Operation*>& ops() const { return ops_; }
  /// The values of tensor type, in the order of their definitions.
  const std::vector<Value*>& tensors() const { return tensors_; }

  OpInterval of(const Operation* op) const { return opIntervals_.lookup(op); }
  /// The value exists after this tick.
  Tick definitionOf(const Value* value) const;
  Tick end() const { return now_; }

  /// The innermost cycle that the block, or one around it, lies on; or null.
  const BranchCycle* cycleAround(const Block* block) const {
    return blockPlaces_.find(block)->cycle;
  }

  /// Whether one or more branches lead from `from` to `to` without entering `avoided`.
  bool reaches(Block* from, Block* to, Block* avoided);

 private:
  struct BlockPlace {
    Tick start = 0;
    const BranchCycle* cycle = nullptr;
  };

  void addRegion(Region& region, const BranchCycle* cycle);
  void addBlocks(Span<Block*> starts, FunctionRef<bool(Block*)> isLeft, const BranchCycle* cycle,
                 unsigned depth);
  void addCycle(Span<Block*> blocks, const BranchCycle* outer, unsigned depth);
  void addBlock(Block& block, const BranchCycle* cycle);
  void addTensors(ValueRange values);

  Tick now_ = 0;
  std::vector<Operation*> ops_;
  std::vector<Value*> tensors_;
  OpMap<OpInterval> opIntervals_;
  BlockMap<BlockPlace> blockPlaces_;
  std::deque<BranchCycle> cycles_;
  ValueFlow flow_;
  HashMap<uint64_t, BlockSet> reaching_;  // By the ids of `to` and `avoided`.
};

}  // namespace minir
