// How far an allocation can move outward.
//
// It climbs one step at a time, from before one op to before the next: the op that holds its
// region, or the terminator of a block that dominates its own. A refused step ends the climb.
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
  /// The most that it takes there, if it may now run where it did not.
  int64_t speculativeBytes = 0;
  /// Why it goes no further, if there would be a reason to.
  std::optional<Refusal> obstacle = std::nullopt;

  std::vector<Operation*> oldDeallocs = {};
  // Where new deallocs go.
  bool freeAfterLoop = false;  ///< After `before`; if that is a branch, where its region ends.
  std::vector<Block*> freeAtStart = {};
  std::vector<Edge> freeOnEdges = {};  ///< Each gets a block of its own.
};

/// Out of as many loops as it can leave, and out of the branches in them. Refused as unprofitable
/// only if it is in no loop, or never runs. With `forStack`, it stays in its allocation scope, as
/// an alloca does anyway.
OrRefusal<HoistPlan> planLoopHoisting(Operation& allocation, Placement& placement,
                                      bool forStack = false);
/// Whether one alloca before `outer`, an op around `allocation`, could serve in its place.
std::optional<Refusal> checkOneBufferWillDo(Operation& allocation, Operation& outer,
                                            Placement& placement);
/// Toward the block that dominates its aliases, and out of no loop.
OrRefusal<HoistPlan> planBranchHoisting(Operation& allocation, Placement& placement);

}  // namespace minir
