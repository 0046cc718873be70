// Random programs of linalg ops on tensors. See programs.h for what all generators promise.
#pragma once

#include "tests/property/programs.h"

namespace minir {

/// A graph of named and generic ops on matrices of integers or floats, with static or dynamic and
/// sometimes empty shapes. Its `buffers` are the results of those ops.
RandomProgram linalgProgram(uint64_t seed);

}  // namespace minir
