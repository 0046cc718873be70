// Which of a program's nests are worth a picture: first of all those that a pipeline has changed.
#pragma once

#include <vector>

#include "ir/operation.h"

namespace minir {

/// The outermost loops under `scope` that are counted, or have a counted one inside.
std::vector<Operation*> nestsIn(Operation& scope);

/// Whether `transformed`, a later version of its program, holds `nest` as it is.
bool isKeptIn(Operation& nest, Operation& transformed);

/// Moves to the front those of `nests` that `transformed` does not hold as they are.
void putChangedFirst(std::vector<Operation*>& nests, Operation& transformed);

}  // namespace minir
