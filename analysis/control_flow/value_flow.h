// Values that are handed on unchanged, along the edges between regions and between blocks.
//
//   %r = scf.for ... iter_args(%acc = %init) {     %init and %next both flow to %acc and %r
//     scf.yield %next
//   }
//   cf.br ^next(%r)                                %r flows to the argument of ^next
//
// Calls are not followed, and an op that does not state its edges has none.
#pragma once

#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// Where a block argument or a result gets its value.
struct Inflow {
  std::vector<Use*> operands;
  /// Whether it always equals one of those. Not so for an induction variable, a function's
  /// argument, the result of a computation, or where an unknown op has a say.
  bool isComplete = false;
};

/// The arguments and results that an operand becomes. None if its op only consumes it.
std::vector<Value*> flowTargets(Use& operand);

/// The terminators that leave a region: those with no successors.
std::vector<Operation*> exitsOf(const Region& region);

/// The reverse of `flowTargets`. It remembers the predecessors of blocks, so changing branches
/// invalidates it; adding, moving and erasing other ops does not.
class ValueFlow {
 public:
  Inflow sources(Value* value);
  /// The blocks that branch to `block`, each once.
  Span<Block*> predecessorsOf(const Block* block);

 private:
  Inflow branchSources(Value* argument);
  Inflow regionSources(Value* value, Operation& op, Region* region);
  std::vector<Operation*> cachedExitsOf(const Region& region);

  BlockMap<std::vector<Block*>> predecessors_;
  BlockMap<std::vector<Block*>> exitBlocks_;  // By entry block.
};

}  // namespace minir
