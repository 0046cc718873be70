// How values are passed along the edges between blocks and between regions. Where other compilers
// have phi nodes, MLIR has block arguments and the results of region ops. Each of those takes its
// value from an operand of whichever branch, yield or op led there.
//
//   %r = scf.for ... iter_args(%acc = %init) {     %init and %next both flow to %acc and %r
//     scf.yield %next
//   }
//   cf.br ^next(%r)                                %r flows to the argument of ^next
//
// Calls are not followed. Nothing is known to flow through an op that implements neither `Branch`
// nor `RegionBranch`.
#pragma once

#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// The operands that a block argument or a result may get its value from: a phi node's inputs.
struct Inflow {
  std::vector<Use*> operands;
  /// Whether the value always equals one of those. That is false for an induction variable, a
  /// function's argument and the result of a computation, and where an unknown op may pass a value.
  bool isComplete = false;
};

/// The block arguments and results that an operand is passed to. There are none if its op only
/// computes with it, or decides by it.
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
