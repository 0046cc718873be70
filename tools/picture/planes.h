// What is worth a picture: first the nests that a pipeline has changed, and in each the two loops
// that show most.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/picture/iteration_space.h"

namespace minir {

/// The outermost loops under `scope` that are counted, or have a counted one inside.
std::vector<Operation*> nestsIn(Operation& scope);

/// Whether `transformed`, a later version of its program, holds `nest` as it is.
bool isKeptIn(Operation& nest, Operation& transformed);

/// A plane for each of at most `count` nests: the first with a reversed dependence, or else with
/// any, or else the first. `transformed` is null if there is no pipeline.
std::vector<Plane> choosePlanes(Operation& scope, Operation* transformed, size_t count);

}  // namespace minir
