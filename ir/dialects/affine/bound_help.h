// What to write for a bound of `affine.for` that looks right and is not.
//
//   to %n - 1      =>     to affine_map<()[s0] -> (s0 - 1)>()[%n]
//   to %i          =>     to affine_map<(d0) -> (d0)>(%i)              if %i belongs to a loop
#pragma once

#include <string>

#include "ir/affine_map.h"
#include "ir/operation.h"

namespace minir {

/// A `help:` line for a bound that is `map` of `operands`, in a loop of that affine scope. It gives
/// each operand the role that it can have, whatever `map` takes it for.
std::string helpForBound(AffineMap map, ValueRange operands, Region* scope);

}  // namespace minir
