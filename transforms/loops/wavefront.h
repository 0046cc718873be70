// A wavefront: a band is run diagonal by diagonal, so that all its loops but the first are
// parallel.
//
//   affine.for %t = 0 to 32 {                affine.for %i = 1 to 125 {          the wave, 2t + i
//     affine.for %i = 1 to 63 {        =>      affine.for %t = ... {             parallel
//       A[i] = A[i - 1] + A[i + 1]               A[i - 2t] = ...
//
// The last loop is skewed by the others until every dependence goes on to a later wave, and is then
// moved outermost. For the distances (0, 1) and (1, -1) the least such factor is 2. Loops with a
// step, such as those over tiles, first come to count their trips.
#pragma once

#include <optional>

#include "transforms/loops/loop_transforms.h"

namespace minir {

/// As with `permuteLoops`, the ops stay where they are and trade their roles.
std::optional<Refusal> runAsWavefront(Band band, PassContext& context);

}  // namespace minir
