// Unroll-and-jam: an outer loop is unrolled, and the copies of each inner loop become one loop.
//
//   affine.for %i = 0 to 8 {              affine.for %i = 0 to 8 step 2 {
//     affine.for %j = 0 to %n {     =>      affine.for %j = 0 to %n {
//       func.call @visit(%i, %j)              func.call @visit(%i, %j)
//                                             func.call @visit(%i + 1, %j)
//
// Only iterations of one group change order, so a dependence of distance (2, -1) allows a factor of
// 2 and not of 3. An inner loop is shared if its bounds are the same for all copies, and then
// carries the values of each. Of what the outer loop carries, a reduction is split into partial
// results; anything else goes from copy to copy, which it can only after the last shared loop.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Refuses a loop that runs fewer than `factor` times, unless forced.
std::optional<Refusal> loopUnrollJamByFactor(AffineForOp loop, int64_t factor,
                                             PassContext& context);
/// For such a loop, takes its trip count as the factor.
std::optional<Refusal> loopUnrollJamUpToFactor(AffineForOp loop, int64_t factor,
                                               PassContext& context);

/// `--affine-loop-unroll-jam`: works on every outermost loop.
void unrollAndJamLoops(Operation& root, int64_t factor, PassContext& context);

}  // namespace minir
