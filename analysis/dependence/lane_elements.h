// The elements that a vector access touches, with a variable for each of its axes.
//
//   vector.load %A[%i, %j] : ..., vector<4xf32>       %A[i, j + l]  for each 0 <= l < 4
//   the same with vector.create_mask %n               and l < n
//   a transfer that is not `in_bounds`                and j + l < the size of that dimension
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/access.h"
#include "ir/interfaces/vector_access.h"

namespace minir {

/// The subscripts in `access.memref`, over variables that this adds to the domain. Nothing if they
/// are not known. Marks the access as partial where it cannot tell which lanes are left out.
std::optional<std::vector<LinearExpr>> laneElement(Access& access, const VectorAccess& model);

}  // namespace minir
