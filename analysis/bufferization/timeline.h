// The ops of one function, numbered so that whatever can run between a definition and a use of it
// has a number between theirs, or lies in a loop around the use.
//
//   %t = ...              1
//   scf.for ... {         2 to 7      an op's interval contains those of the ops in it
//     use(%t)             4
//     ...                 5, 6        these too run between %t and a use of it
//   }
//
// Blocks follow their predecessors, and those on a cycle of branches are kept together.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

using Tick = uint32_t;

/// From `first` to `last`, both included. It is empty by default.
struct Period {
  Tick first = 1;
  Tick last = 0;

  bool empty() const { return last < first; }
  bool overlaps(Period other) const {
    return !empty() && first <= other.last && other.first <= last;
  }
};

class Timeline {
 public:
  /// Of the ops in `scope`, without looking into those that are isolated from above.
  explicit Timeline(Operation& scope);

  /// In order, so each comes after those that dominate it.
  const std::vector<Operation*>& ops() const { return ops_; }
  /// The values of tensor type, in the order of their definitions.
  const std::vector<Value*>& tensors() const { return tensors_; }

  Period of(const Operation* op) const { return opPeriods_.lookup(op); }
  /// The value exists after this tick.
  Tick definitionOf(const Value* value) const;
  Tick end() const { return now_; }

  /// The innermost block that lies on a cycle of branches, of `block` and those around it; or null.
  Block* enclosingBlockOnCycle(const Block* block) const { return placeOf(block).onCycle; }
  /// Of all blocks that share a cycle with this one.
  Period cycleOf(const Block* block) const { return placeOf(block).cycle; }

  /// Whether one or more branches lead from `from` to `to` without entering `avoided`.
  bool reaches(Block* from, Block* to, Block* avoided);

 private:
  struct BlockPlace {
    Tick start = 0;
    Period cycle;
    Block* onCycle = nullptr;
  };
  const BlockPlace& placeOf(const Block* block) const { return *blockPlaces_.find(block); }

  void addRegion(Region& region, Block* onCycle);
  void addBlock(Block& block, Block* onCycle);
 void addTensors(ValueRange values);

  Tick now_ = 0;
  std::vector<Operation*> ops_;
  std::vector<Value*> tensors_;
  OpMap<Period> opPeriods_;
  BlockMap<BlockPlace> blockPlaces_;
  ValueFlow flow_;
  HashMap<uint64_t, BlockSet> reaching_;  // By the ids of `to` and `avoided`.
};

}  // namespace minir
