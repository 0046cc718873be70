// Generators like those of programs.h, for the vector ops and `scf.forall`.
#pragma once

#include <cstdint>

#include "tests/property/programs.h"

namespace minir {

/// Affine nests whose scalar and vector accesses overlap, with masks and permutation maps.
RandomProgram vectorProgram(uint64_t seed);
/// Loops that fill shared tensors, and transfers on old and new tensors.
RandomProgram forallProgram(uint64_t seed);

}  // namespace minir
