// Arithmetic that may wrap around, but cannot have done so in a subscript that is in bounds.
//
//   %A[%i + %n]             a sum that wraps is negative, so out of bounds: the sum is exact
//   %A[%i + %n + %m]        two very negative numbers may wrap back into bounds: neither sum is
#pragma once

#include "ir/containers/function_ref.h"
#include "ir/operation.h"

namespace minir {

/// The ops that compute `index`, a subscript of `access`, and can be read as exact arithmetic for
/// this subscript only. The search stops at values for which `isLeaf` holds.
SmallVector<Operation*> findExactInSubscript(Value* index, Operation& access,
                                             FunctionRef<bool(Value*)> isLeaf);

}  // namespace minir
