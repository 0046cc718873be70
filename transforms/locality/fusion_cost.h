// The cost model of fusion: work is the number of ops executed, loops and terminators apart.
//
//   affine.for %p = 0 to 9 { store %T[%p] }                      9 ops
//   affine.for %c = 0 to 8 { load %T[%c]; load %T[%c + 1] }      16 ops; its slices run 8 x 2
//
// Fusing these adds (16 - 9) / (9 + 16) = 28%. Work is not a number if a trip count is unknown.
#pragma once

#include "analysis/dependence/computation_slice.h"

namespace minir {

double workOfNest(AffineForOp nest);
/// At most, for all iterations of the hosts together.
double workOfSlices(const ComputationSlice& slice);

}  // namespace minir
