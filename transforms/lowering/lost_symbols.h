// The last resort for an affine op whose operand has stopped being a symbol or a dimension.
//
// Whether a value is a symbol depends on where it stands and on how it is computed. So a transform
// can take that away without changing the value, as inlining does to the arguments of a callee:
//
//   scf.for %n = ... {                          scf.for %n = ... {
//     affine.for %i = 0 to %n { ... }     =>      scf.for %i = %c0 to %n step %c1 { ... }
//   }                                           }
//
// The op is lowered to `scf`, `memref` and `arith`, which take any index. The command does this
// after every pass and step, so that none of them, minir's or a user's, leaves such an op invalid.
#pragma once

#include <optional>

#include "ir/diagnostic.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"
#include "transforms/support/constant_pool.h"

namespace minir {

/// Verifies `root`, and lowers the ops that fail for that reason, each with a remark. Returns the
/// first fault that remains.
std::optional<Diagnostic> verifyAndLowerLostSymbols(Operation& root, Remarks& remarks);

/// Lowers an op and all that is in it, or else nothing. It is defined in lower_affine.cpp.
std::optional<Refusal> lowerAffineNest(Operation& nest, ConstantPool& constants);

}  // namespace minir
