// Splits a loop into a main part whose trip count is a multiple of a factor, and the remainder.
// Unrolling and unroll-and-jam start with this.
//
//                                 affine.for %i = 0 to (%n floordiv 4) * 4 { ... }
//   affine.for %i = 0 to %n  =>   affine.for %i = max(0, (%n floordiv 4) * 4) to %n { ... }
//
// The `max` keeps the remainder from running when %n is negative. Iterations keep their order.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"

namespace minir {

/// Why the loop cannot be split and then have its step multiplied by `factor`, if it cannot.
std::optional<Refusal> checkRemainderSplit(AffineForOp loop, int64_t factor);

/// Shortens `loop` and puts copies after it that run the rest, from its results on; they take over
/// the uses of those. There is none if the factor always divides the trip count, and otherwise one
/// for each upper bound that may leave a remainder.
std::vector<AffineForOp> splitOffRemainder(AffineForOp loop, int64_t factor);

/// Puts a copy of a loop right after it, which carries on from its results and takes over their
/// uses.
Operation* appendContinuation(Operation& loop);

}  // namespace minir
