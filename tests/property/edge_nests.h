// Loop nests that are well defined, but only just: their bounds are huge or never set, their
// arithmetic wraps around, or their sums are of negative zeros.
#pragma once

#include <string>

#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {

/// The line that comes before such a nest.
constexpr const char* kEdgeNestMark = "// A nest at the edges of arithmetic.";

/// Writes one into the `@kernel` of an affine program, and adds its loops to those that steps may
/// name. It uses the kernel's arguments. Returns an `i64` to hash.
std::string writeEdgeNest(ProgramWriter& out, Random& random, RandomProgram& program);

}  // namespace minir
