// Whether an op certainly runs. An op that may trap, or that allocates, may be moved to before a
// loop only if it would have run in the loop anyway.
//
//   affine.for %i = 0 to 8 {
//     %a = memref.load %A[%k]          runs whenever the loop does
//     func.call @maybe_exit()
//     %b = memref.load %B[%k]          may not
#pragma once

#include "ir/operation.h"

namespace minir {

/// Whether each lower bound of the loop is below each upper one, given the loops and conditions
/// around it.
bool certainlyRuns(Operation& loop);
/// Whether the op might end the program on purpose, or never end, as a call or an assertion may.
bool mayNotReturn(Operation& op);
/// Whether `op` runs whenever `outer`, which is `op` or an op around it, starts to.
bool isCertainlyReached(Operation& op, Operation& outer);

}  // namespace minir
