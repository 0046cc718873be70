// Random programs in the style of numerical kernels, for the steps that reshape those.
#pragma once

#include <cstdint>
#include <string>

#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {

/// Imperfect and triangular nests over a few square arrays: sums in memory, local variables in
/// allocas, scalars that several statements share, and sweeps of a stencil under a time loop.
RandomProgram kernelProgram(uint64_t seed);

/// One of the steps that cut, turn or carry, on `loop`; `inner` is a loop in it, or itself.
std::string splittingStep(const std::string& loop, const std::string& inner, Random& random);
/// Options with which the scheduler finds work in small programs.
std::string smallMachine(Random& random);

}  // namespace minir
