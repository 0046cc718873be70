// Simplifying the blocks of a region: decided branches, straight lines, and blocks never reached.
//
//     cf.cond_br %true, ^a(%x), ^b
//   ^a(%y):  use(%y)                   =>     use(%x)
//   ^b:      ...
#pragma once

#include "ir/builder.h"
#include "ir/containers/function_ref.h"

namespace minir {

/// `fold` is offered each op that may run, and may replace just that op. So a chain of branches,
/// each decided by what the last one passed on, goes in one linear pass.
void simplifyBranches(Region& region, Rewriter& rewriter, FunctionRef<void(Operation&)> fold);

}  // namespace minir
