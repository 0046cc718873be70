// The aliases that decide where a buffer may go, without a look at all of them.
//
//   %m1 = scf.if %c { yield %a1 } else { yield %m0 }
//   %m2 = scf.if %c { yield %a2 } else { yield %m1 }       %a1 is %m1, %m2, ... and %a2 is %m2, ...
//
// Following each buffer down such a chain takes quadratic time. So the rest of the chain, from
// where several buffers share it, is summed up once in a few values that stand for all of it.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"
#include "ir/dominance.h"

namespace minir {

/// What it knows is forgotten whenever an op is created or erased, but not when one is moved.
class AliasDigests {
 public:
  AliasDigests(MemoryModel& memory, DominanceInfo& dominance)
      : memory_(memory), dominance_(dominance) {}

  /// Some of `MemoryModel::aliasesOf(allocation)`. What dominates or encloses these values does so
  /// to all. It has each free of this buffer alone; and another free, and an escape, if any exist.
  Aliases aliasesOf(Value* allocation);

 private:
  /// A node of the dominator tree: an op or, if that is null, the start of the block.
  struct Point {
    Block* block = nullptr;
    Operation* op = nullptr;
    bool operator==(const Point&) const = default;
  };
  /// Of a value and all that it flows to.
  struct Digest {
    /// The nearest common dominator of all is that of these two.
    Value *first = nullptr, *farthest = nullptr;
    Point dominator;
    /// One that has the fewest regions around it.
    Value* outermost = nullptr;
    std::optional<Escape> escape;
    Use* free = nullptr;
    /// False if a value is where dominance is no tree: in a graph, or a block that never runs.
    bool isValid = true;
  };

  const Digest& digestOf(Value* start);
  void addValue(Digest& digest, Value* value);
  void addDigest(Digest& digest, const Digest& other);
  Point commonDominator(Point a, Point b);

  MemoryModel& memory_;
  DominanceInfo& dominance_;
  ValueMap<Digest> digests_;
  uint64_t revision_ = 0;
};

}  // namespace minir
