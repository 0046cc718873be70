// Normalizing: a loop comes to start at 0 and step by 1, so that its variable counts its trips.
//
//   affine.for %i = 2 to %n step 3 {       affine.for %i = 0 to (%n - 2) ceildiv 3 {
//                                      =>    %i_old = affine.apply (%i * 3 + 2)
//     func.call @visit(%i)                   func.call @visit(%i_old)
//
// Iterations keep their order, so no dependence test is needed.
#pragma once

#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// These refuse a lower bound that is a `max` of values that are not all symbols.
std::optional<Refusal> normalizeAffineFor(AffineForOp loop, PassContext& context);
std::optional<Refusal> normalizeAffineParallel(AffineParallelOp loop, PassContext& context);

/// `--affine-loop-normalize`. With `promoteSingleIteration`, a loop of one trip becomes its body.
void normalizeLoops(Operation& root, bool promoteSingleIteration, PassContext& context);

}  // namespace minir
