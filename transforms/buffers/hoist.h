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
// to be bounded, nor leak, so those paths free it.
#pragma once

#include <optional>

#include "transforms/pass_context.h"

namespace minir {

/// The step `hoist`: out of loops if it can, and otherwise out of branches.
std::optional<Refusal> hoistBuffer(Operation& allocation, PassContext& context);
/// `--buffer-hoisting`, for buffers on the heap.
void hoistBuffers(Operation& root, PassContext& context);
/// `--buffer-loop-hoisting`
void hoistBuffersFromLoops(Operation& root, PassContext& context);

}  // namespace minir
