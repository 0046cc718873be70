// Keeping the operands of affine maps valid while values are replaced and moved. Whether a value is
// a symbol, a dimension or neither depends on how it is computed, and two rules are easily broken.
//
// `affine.apply` may take any index as a symbol, except a dimension. So it can become invalid when
// more is known of an operand. Then `commit` writes it with `arith` ops, which take anything:
//
//   %x = arith.addi %i, %c0                  folds to   affine.apply (s0 * 2)[%i]
//   affine.apply (s0 * 2)[%x]             and becomes   arith.muli %i, %c2
//
// The result of a pure op on symbols is a symbol, whatever its regions compute. So it can stop
// being one when the op is taken apart. That has no cure, and the op has to stay:
//
//   %r = scf.if %true { scf.yield %i } ...              %r is a symbol, but %i is not
#pragma once

#include <optional>

#include "ir/operation.h"
#include "ir/refusal.h"

namespace minir {

/// Whether it is an affine loop, condition or access, whose maps take only dimensions and symbols.
bool hasMapOperands(Operation& op);

/// Whether other values may be symbols or dimensions because of how this one is computed.
bool canAffectValidity(const Value* value);

/// Whether a value that an op yields is a symbol, if the result that it gives is one.
bool canStandIn(Value* yielded, Value* result);
/// Refuses if a map relies on a result of `loop`, or of an op around it, that may be a symbol only
/// while the loop is as it is.
std::optional<Refusal> checkGivesNoSymbol(Operation& loop);

}  // namespace minir
