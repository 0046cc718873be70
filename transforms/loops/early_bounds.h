// Bounds that are evaluated early. An inner loop's bound is looked at only if the loops around it
// run. Permuting, tiling and coalescing may look at it sooner, which does harm if it was never set,
// or overflows. Then the new nest goes under a test that those loops run:
//
//   %m = memref.load %header[%c1]         affine.if (%n - 1 >= 0) {
//   affine.for %i = 0 to %n         =>      affine.for %j = 0 to %m
//     affine.for %j = 0 to %m                 affine.for %i = 0 to %n
#pragma once

#include <cstddef>
#include <vector>

#include "ir/containers/function_ref.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/pass_context.h"

namespace minir {

/// Whether `value` may never have been set when `loop` starts. What the bounds of that loop, or of
/// one around it, look at has been.
bool mayBeUnsetIn(Operation& loop, Value* value, PassContext& context);

struct EarlyBoundsGuard {
  /// The loops that have to be tested, outermost first. Mostly there are none.
  std::vector<LoopBounds> mustRun;
  /// The outermost loop, if any, whose bounds may overflow where no such test helps, because they
  /// or those around them vary within the band. Pass it on to `keepBoundsInRange`.
  Operation* untested = nullptr;
};

/// `isEarly` says whether the bounds of the loop at a depth of the band will be evaluated although
/// a loop that is now around it may be empty. With `mindsLength`, a range that may be too long to
/// count through is tested for as well.
OrRefusal<EarlyBoundsGuard> planEarlyBounds(Span<AffineForOp> band,
                                            FunctionRef<bool(size_t depth)> isEarly,
                                            PassContext& context, bool mindsLength = false);
/// For a rectangular band: whether it can be permuted, and permuted back, with no such test.
bool needsNoGuardInAnyOrder(Span<AffineForOp> band, PassContext& context);
/// Call this on the band's outermost loop, before it changes.
void applyEarlyBounds(AffineForOp outermost, const EarlyBoundsGuard& guard);

}  // namespace minir
