// The affine maps that decide what an op runs: the bounds of each of its loops in turn, lower
// before upper, or its condition. With these, one piece of code serves `affine.for`,
// `affine.parallel` and `affine.if`.
#pragma once

#include <vector>

#include "ir/applied_map.h"
#include "ir/operation.h"

namespace minir {

/// None for any other op. They look through `affine.apply`, as transforms do.
std::vector<AppliedMap> controlMapsOf(Operation& op);
void setControlMaps(Operation& op, Span<AppliedMap> maps);

/// Whether `value` comes from an affine map that may overflow, for all that is known at `place`.
/// It is then poison, which does no harm until a bound or condition looks at it.
bool mayHaveOverflowed(Value* value, Operation& place);

/// Whether `value` occurs in `expr`, an expression over the operands of `applied`.
bool exprUses(AffineExpr expr, const AppliedMap& applied, const Value* value);

}  // namespace minir
