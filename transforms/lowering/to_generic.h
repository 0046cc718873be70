// Writing other ops as `linalg.generic`.
#pragma once

#include "ir/dialects/linalg.h"
#include "transforms/pass_context.h"

namespace minir {

/// Replaces a `Structured` op by one that spells out its maps and body. A generic one stays.
GenericOp generalizeNamedOp(Operation& op);
/// `--linalg-generalize-named-ops`
void generalizeNamedOps(Operation& root, PassContext& context);
/// `--convert-elementwise-to-linalg`: for `arith` and `math` on whole tensors.
void convertElementwiseToLinalg(Operation& root, PassContext& context);

}  // namespace minir
