// Distributing: an `scf.for` runs only the iterations of one processor, which takes every n-th.
//
//   scf.for %i = %lo to %hi step %s    =>    scf.for %i = %lo + %id * %s to %hi step %count * %s
//
// Unlike every other transform, this changes what one call computes: it takes the calls of all
// processors to do what the loop did. They run in any order, so the loop has to be parallel.
#pragma once

#include <optional>

#include "ir/dialects/scf.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// The processors form a grid with `counts` of them in each dimension, and `ids` are the
/// coordinates of this one. The last dimension varies fastest.
std::optional<Refusal> mapLoopToProcessorIds(ForOp loop, ValueRange ids, ValueRange counts,
                                             PassContext& context);

}  // namespace minir
