// Computing the results of an affine map with `arith` ops.
//
//   (d0) -> (d0 floordiv 4 - 1)      =>      %q = arith.floordivsi %i, %c4
//                                            %r = arith.addi %q, %c-1
//
// Divisions are exact for every dividend, the most negative too: none negates or offsets it first.
#pragma once

#include <vector>

#include "ir/dialects/affine.h"
#include "transforms/support/constant_pool.h"

namespace minir {

/// One value for each result. The builder stands before an op.
std::vector<Value*> expandAffineMap(Builder& builder, ConstantPool& constants,
                                    const AppliedMap& applied);

}  // namespace minir
