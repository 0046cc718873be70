// Writing an `affine.if` from its margins: the expressions that must not be negative.
//
//   (d0)[s0] -> (d0 - 2, s0 - d0 - 1)      is the condition      2 <= d0 < s0
#pragma once

#include "ir/applied_map.h"
#include "ir/builder.h"
#include "ir/dialects/affine.h"

namespace minir {

/// An `affine.if` on the condition that no result of `margins` is negative.
AffineIfOp createIfNonNegative(Builder& builder, const AppliedMap& margins, Span<Type> resultTypes,
                               bool withElse);
/// Gives `guard` that condition in place of its own.
void requireNonNegative(AffineIfOp guard, const AppliedMap& margins);

/// Moves `op` into `block`, a new block of `container`, which yields its results and takes over
/// their uses. `container` is an affine op.
void replaceByContainer(Operation& op, Operation& container, Block& block);

}  // namespace minir
