// Which of a program's nests are worth a picture: first of all those that a pipeline has changed.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/operation.h"

namespace minir {

/// The outermost loops under `scope` that are counted, or have a counted one inside.
std::vector<Operation*> nestsIn(Operation& scope);

/// The same number for a nest and for an unchanged copy of it in the same context.
uint64_t fingerprintOf(Operation& nest);

/// Moves to the front those of `nests` that `transformed` does not hold as they are.
void putChangedFirst(std::vector<Operation*>& nests, Operation& transformed);

}  // namespace minir
