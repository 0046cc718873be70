// Loop-invariant code motion: what every iteration does alike is done once, before the loop.
//
//   affine.for %i = 0 to 8 {                 %f = affine.load %B[2]
//     %f = affine.load %B[2]          =>     affine.for %i = 0 to 8 {
//     affine.store %f, %A[%i]                  affine.store %f, %A[%i]
//   }                                        }
//
// A pure op may always go. One that may trap or touches memory goes only if the first iteration
// would certainly have reached it, and nothing else in the loop interferes with its accesses.
#pragma once

#include "ir/dialects/affine.h"
#include "transforms/pass_context.h"

namespace minir {

/// Moves the invariant ops of the loop's body to just before it.
void hoistLoopInvariants(AffineForOp loop, PassContext& context);
/// `--affine-loop-invariant-code-motion`: the same for every affine loop, from the inside out.
void hoistAllLoopInvariants(Operation& root, PassContext& context);

}  // namespace minir
