// Coalescing: a perfect nest of `affine.for` or of `scf.for` becomes one loop over all its trips.
//
//   affine.for %i = 0 to %n {             %j_trips = affine.max (%m, 0)
//     affine.for %j = 0 to %m {     =>    affine.for %i_j = 0 to %n * %j_trips {
//       func.call @visit(%i, %j)            func.call @visit(%i_j floordiv %j_trips, %i_j mod
//       %j_trips)
//
// Without the `max`, two negative bounds would give a positive product. Each inner loop has to run
// equally often every time. Iterations keep their order, so no dependence test is needed.
#pragma once

#include <optional>

#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// `loops` is outermost first. That one stays, and the others are erased.
std::optional<Refusal> coalesceLoops(Span<Operation*> loops, PassContext& context);

/// `--affine-loop-coalescing`: cuts each perfect nest, from the outside, into the longest parts
/// that can be coalesced.
void coalesceNests(Operation& root, PassContext& context);

}  // namespace minir
