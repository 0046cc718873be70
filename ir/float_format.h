// Conversions between `double` and the bits of f16, bf16, f32 and f64.
#pragma once

#include <cstdint>

#include "ir/types.h"

namespace minir {

/// Exact, since every value of the four formats is a double.
double floatFromBits(FloatFormat format, uint64_t bits);
/// Rounds once, to the nearest value, ties to even.
uint64_t floatToBits(FloatFormat format, double value);

}  // namespace minir
