// Keeping the bounds of a fused slice from overflowing. They are made of subscripts, but are also
// computed where the old program does not get to those:
//
//   affine.for %j = 0 to 8 {                  the slice starts at %j + %k,
//     affine.for %l = 0 to %n {               even if %n is 0 and %k is the largest index
//       affine.load %T[%j + symbol(%k)]
//
// A symbol is clamped if that leaves the slice as it is (safe_bounds.h). If not, fusion is refused.
#pragma once

#include <optional>

#include "transforms/locality/fusion.h"

namespace minir {

/// Whether the slice has the same iterations once the far symbols in its bounds are clamped.
bool canClampSlice(const ComputationSlice& slice);

/// Refuses a bound that may overflow, cannot be clamped, and comes from one of `links` that may not
/// run.
std::optional<Refusal> checkSliceBoundsFit(const ComputationSlice& slice, Span<AccessLink> links);

}  // namespace minir
