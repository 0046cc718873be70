// `--loop-invariant-code-motion`: computes before a loop what is the same in all its iterations.
//
//   scf.for %i = ... {                  %p = arith.muli %x, %y
//     %p = arith.muli %x, %y      =>    scf.for %i = ... {
//     use(%p, %i)                         use(%p, %i)
//   }                                   }
//
// The loop may not run at all, so only ops that touch no memory and cannot trap are moved.
#pragma once

#include <cstdint>

#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

/// For one `LoopLike` op. Returns how many ops it moved.
int64_t moveLoopInvariantCode(Operation& loop, Remarks& remarks);
/// For all loops nested in `root`, inner ones first.
void moveAllLoopInvariantCode(Operation& root, Remarks& remarks);

}  // namespace minir
