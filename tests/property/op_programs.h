// Two more generators, of the same kind as those in programs.h.
#pragma once

#include <cstdint>

#include "tests/property/programs.h"

namespace minir {

/// Every op of `arith` and `math`, on odd widths and all float formats, between switches.
RandomProgram scalarProgram(uint64_t seed);
/// Loop nests that read and write one buffer through chains of views of every kind.
RandomProgram viewProgram(uint64_t seed);

}  // namespace minir
