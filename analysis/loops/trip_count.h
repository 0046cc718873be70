// How often a loop runs.
//
//   affine.for %j = %i to min(%i + 8, %n) step 2      min(4, (%n - %i) ceildiv 2), but at least 0
#pragma once

#include <cstdint>
#include <optional>

#include "ir/dialects/affine.h"
#include "ir/dialects/scf.h"

namespace minir {

/// A map whose smallest result is the trip count. A result below 0 means that the loop does not
/// run.
AppliedMap getTripCountMap(AffineForOp loop);

/// Known also where the bounds are not constant, but their difference is.
std::optional<uint64_t> getConstantTripCount(AffineForOp loop);
std::optional<uint64_t> getConstantTripCount(ForOp loop);
/// For any loop.
std::optional<uint64_t> getConstantTripCount(Operation& loop);

}  // namespace minir
