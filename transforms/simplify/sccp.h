// `--sccp`: see sccp.cpp, which is the worked example of docs/extending.md.
#pragma once

#include <cstdint>

#include "ir/operation.h"

namespace minir {

/// Replaces each value in `root` that is always the same constant. Returns how many there were.
int64_t propagateConstants(Operation& root);

}  // namespace minir
