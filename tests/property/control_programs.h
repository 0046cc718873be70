// Random programs for the clean-up passes and the inliner: see programs.h for what they all share.
#pragma once

#include <cstdint>

#include "tests/property/programs.h"

namespace minir {

/// Calls with stack buffers, loops of branches that may be dead, values that stay constant around
/// loops, equal regions, symbols that come from loops and arguments, and "no limit" bounds. `@main`
/// has a call named `%called`.
RandomProgram controlProgram(uint64_t seed);

}  // namespace minir
