// How far an allocation can move outward.
//
// The plan moves the allocation up one step at a time. A step takes it to just before the op that
// holds its region, or to the end of a block that dominates its own. The first step that is refused
// ends the plan. Once a step has passed a branch, or a loop that may not run, the allocation is
// *speculative*: it may now run where it did not before, so its size has to be safe.
//
//   scf.for %i ... {             3  refused: %size is not known here
//     %size = ...
//     scf.for %j ... {           2  out of a loop: the plan ends here
//       scf.if %c {              1  out of a branch, so from now on the size has to be bounded
//         memref.alloc(%size)
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "transforms/buffers/placement.h"

namespace minir {

/// Where an allocation goes, and what becomes of its deallocs.
struct HoistPlan {
  struct Edge {
    Operation* branch = nullptr;
    unsigned successor = 0;
  };

  Operation* allocation = nullptr;
  Operation* before = nullptr;  ///< Its new place.
  /// The most bytes that a speculative allocation takes at its new place; otherwise 0.
  int64_t speculativeBytes = 0;
  /// Why the allocation stops here, if moving it further out would have been useful.
  std::optional<Refusal> obstacle = std::nullopt;

  std::vector<Operation*> oldDeallocs = {};
  // Where new deallocs go.
  bool freeAfterLoop = false;  ///< After `before`; if that is a branch, where its region ends.
  std::vector<Block*> freeAtStart = {};
  std::vector<Edge> freeOnEdges = {};  ///< These edges are split, to make room for a dealloc.
};

/// Plans to move the allocation out of as many loops as it can leave, and out of the branches in
/// them. Refused as unprofitable only if it is in no loop, or never runs. With `forStack`, it stays
/// in its allocation scope, as an alloca does anyway.
OrRefusal<HoistPlan> planLoopHoisting(Operation& allocation, Placement& placement,
                                      bool forStack = false);
/// Whether one alloca before `outer`, an op around `allocation`, could serve in its place.
std::optional<Refusal> checkOneBufferWillDo(Operation& allocation, Operation& outer,
                                            Placement& placement);
/// Plans to move the allocation up to the block that dominates all its aliases. It leaves no loop.
OrRefusal<HoistPlan> planBranchHoisting(Operation& allocation, Placement& placement);

}  // namespace minir
