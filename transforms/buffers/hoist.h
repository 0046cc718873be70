// Moving an allocation outward: out of loops, or up to the block that dominates its aliases.
//
//   scf.for ... {                    %m = memref.alloc()
//     %m = memref.alloc()            scf.for ... {
//     use(%m)                  =>      use(%m)
//     memref.dealloc %m              }
//   }                                memref.dealloc %m
//
//   %r = scf.if %c {                 %m = memref.alloc()
//     %m = memref.alloc()            %r = scf.if %c {
//     scf.yield %m             =>      scf.yield %m
//   } else {                         } else {
//     scf.yield %other                 memref.dealloc %m
//   }                                  scf.yield %other
//                                    }
//
// Either way the allocation may now run where it did not. That must neither trap, so its size has
// to be bounded, nor leak, so those paths free it. Each plan follows all aliases of its buffer:
// many buffers that flow into one long chain of values cost the product of the two.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "transforms/buffers/placement.h"

namespace minir {

struct HoistPlan {
  struct Edge {
    Operation* branch = nullptr;
    unsigned successor = 0;
  };

  Operation* allocation = nullptr;
  Operation* before = nullptr;  ///< Its new place.
  /// Why it goes no further, if there would be a reason to.
  std::optional<Refusal> obstacle = std::nullopt;
  /// The most that it takes there, if it may now run where it did not.
  int64_t speculativeBytes = 0;

  std::vector<Operation*> oldDeallocs = {};
  // Where new deallocs go.
  std::vector<Operation*> freeAfter = {};
  std::vector<Operation*> freeBefore = {};
  std::vector<Block*> freeAtStart = {};
  std::vector<Edge> freeOnEdges = {};  ///< Each gets a block of its own.
};

/// Out of as many loops as it can leave, and out of the branches in them. Refused as unprofitable
/// only if it is in no loop, or never runs. With `forStack`, it stays in its allocation scope, as
/// an alloca does anyway.
OrRefusal<HoistPlan> planLoopHoisting(Operation& allocation, Placement& placement,
                                      bool forStack = false);
/// Toward the block that dominates its aliases, and out of no loop.
OrRefusal<HoistPlan> planBranchHoisting(Operation& allocation, Placement& placement);
void applyHoisting(const HoistPlan& plan);

/// The step `hoist`: out of loops if it can, and otherwise out of branches.
std::optional<Refusal> hoistBuffer(Operation& allocation, PassContext& context);
/// `--buffer-hoisting`, for buffers on the heap.
void hoistBuffers(Operation& root, PassContext& context);
/// `--buffer-loop-hoisting`
void hoistBuffersFromLoops(Operation& root, PassContext& context);

}  // namespace minir
