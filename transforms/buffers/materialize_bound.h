// Turning a bound into IR.
//
//   min(8, dim(%A, 0) - 1)   =>   %size = memref.dim %A, %c0
//                                 %bound = affine.min affine_map<()[s0] -> (8, s0 - 1)>()[%size]
#pragma once

#include "analysis/bounds/value_bounds.h"
#include "ir/builder.h"

namespace minir {

/// The operands of the bound must be available at the builder's place. The new ops cannot trap.
Value* materializeComputedBound(Builder& builder, const Bound& bound);

}  // namespace minir
