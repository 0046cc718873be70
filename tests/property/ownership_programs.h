// Programs in which heap buffers, globals and arguments are mixed up by every kind of
// control flow, and in which almost nothing is freed.
#pragma once

#include "tests/property/programs.h"

namespace minir {

RandomProgram ownershipProgram(uint64_t seed);

}  // namespace minir
