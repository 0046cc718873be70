// `--cse`: replaces an op by an equal one that has certainly run before it, and erases dead ops.
//
//   %p = arith.muli %x, %y              %p = arith.muli %x, %y
//   scf.if %c {                   =>    scf.if %c {
//     %q = arith.muli %y, %x              use(%p)
//     use(%q)                           }
//   }
//
// Ops that read memory are merged only within a block, and with nothing between them that may
// write. Ops with regions are not merged.
#pragma once

#include <cstdint>

#include "ir/operation.h"

namespace minir {

/// Works on the ops nested in `root`, and returns how many it replaced by others.
int64_t eliminateCommonSubExpressions(Operation& root);

}  // namespace minir
