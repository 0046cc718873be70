// Between the bounds of a loop and conditions: whether a loop runs at all, and turning a condition
// on its variable into a bound.
#pragma once

#include "ir/dialects/affine.h"
#include "transforms/pass_context.h"

namespace minir {

/// Puts the loop under an `scf.if` that is true if it makes a trip. The test is a comparison and
/// not an affine set, whose `upper - lower` could overflow.
void guardAgainstNoTrip(AffineForOp loop);
/// The number of trips, in `arith` ops; 0 for an empty loop, whatever its bounds.
Value* computeTripCount(Builder& builder, AffineForOp loop);

/// If all the work of the loop is under one `affine.if`, narrows the loop to where that holds:
///
///   affine.for %i = 0 to 9 {                     =>     affine.for %i = 2 to 9 { ... }
///     affine.if (%i - 2 >= 0) { ... }
void absorbGuard(AffineForOp loop, PassContext& context);

}  // namespace minir
