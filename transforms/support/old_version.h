// Loop versioning: a nest is kept as it was beside its rewritten form, for the values with which
// the new bounds would overflow. It is the last resort of safe_bounds.h.
//
//   affine.if (%lo and %hi are near 0) {
//     the rewritten nest
//   } else {
//     affine.for %i_far = %lo to %hi { the old body }
//   }
#pragma once

#include "analysis/memory/unset_values.h"
#include "ir/dialects/affine.h"

namespace minir {

/// Puts `nest` under an `affine.if` that always holds, with a copy of it in the `else`.
AffineIfOp keepOldVersion(Operation& nest);
/// Makes that condition say that none of `operands` is far from 0. It looks at an operand that may
/// be unset only where the old nest would.
void requireNearOperands(AffineIfOp choice, ValueRange operands, UnsetValues& unset);

}  // namespace minir
