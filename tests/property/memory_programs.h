// Random programs for the transforms that move, copy and reuse buffers. See programs.h.
#pragma once

#include <cstdint>

#include "tests/property/programs.h"

namespace minir {

/// Sweeps of a stencil that follow each other, with temporaries. Some callers pass a buffer twice.
RandomProgram sweepProgram(uint64_t seed);
/// Transfers that share tags, start in branches and callees, and are in flight across loops.
RandomProgram transferProgram(uint64_t seed);
/// Programs that are well defined only just: sizes from wrapping hashes, "no limit" and unset
/// bounds, freed buffers and wild sizes in loops that do not run, and a stack that is nearly full.
RandomProgram brinkProgram(uint64_t seed);

}  // namespace minir
