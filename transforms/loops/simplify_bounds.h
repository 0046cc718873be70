// Simplifying bounds by what the loops around them say. Tiling, permuting and unrolling write down
// every bound that might count, and finish with this.
//
//   affine.for %t = 0 to 64 step 32
//     affine.for %u = %t to %t + 32 step 4
//       affine.for %i = max(%u, 0) to min(%u + 4, %t + 32)     =>     affine.for %i = %u to %u + 4
#pragma once

#include "ir/dialects/affine.h"

namespace minir {

/// Drops each result of a `min` or `max` that never wins. If the work runs out, the rest stay.
void simplifyBounds(AffineForOp loop);
/// Drops each constraint that always holds, unless all do.
void dropImpliedConstraints(AffineIfOp guard);

}  // namespace minir
