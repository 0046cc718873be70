// Keeping the bounds of a copy safe. They are computed before the loops whose bounds and subscripts
// they come from, and by other arithmetic, so they may overflow where the old program did not:
//
//   affine.for %i = 0 to min(%limit, 6) {       the box ends at min(%limit + 1, 7),
//     affine.load %A[%i + 1]                    which overflows if %limit means "no limit"
//
// No buffer reaches as far as 2^56, so the box stays the same if %limit is clamped to that first.
#pragma once

#include <optional>

#include "transforms/locality/staging.h"

namespace minir {

/// Fills in `farSymbols` and `newWork` of a plan that has its boxes and its accesses. Refuses a
/// bound that no clamping can make safe.
std::optional<Refusal> planSafeBox(StagingPlan& plan);
/// Builds the clamped symbols before the first op, and puts them in the plan's boxes.
void clampBox(StagingPlan& plan);

}  // namespace minir
