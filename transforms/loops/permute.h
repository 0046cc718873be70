// The plan of `permuteLoops`, for a transform that ends by permuting a band, as a wavefront does.
#pragma once

#include <vector>

#include "transforms/loops/band.h"
#include "transforms/loops/early_bounds.h"

namespace minir {

struct PermutePlan {
  std::vector<LoopBounds> loops;  ///< In the new order, over the old variables.
  std::vector<Reduction> reductions;
  EarlyBoundsGuard guard;
};

/// If the loops get new bounds or a guard, this has to run inside `keepBoundsInRange`.
void applyPermute(Band band, const PermutePlan& plan);

}  // namespace minir
