#include "ir/float_format.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace minir {
namespace {

/// f16 or bf16: a sign bit, then the exponent, then the fraction.
struct HalfLayout {
  explicit HalfLayout(FloatFormat format) : fractionBits(format == FloatFormat::F16 ? 10 : 7) {}

  static constexpr uint64_t kSign = 0x8000;
  int fractionBits;
  uint64_t leadingOne = uint64_t{1} << fractionBits;
  uint64_t infinity = kSign - leadingOne;
  int leastExponent = 2 - (1 << (14 - fractionBits));  ///< Of a normal number.
};

double halfMagnitude(const HalfLayout& layout, uint64_t bits) {
  if (bits >= layout.infinity) return bits == layout.infinity ? INFINITY : NAN;
  int exponentField = static_cast<int>(bits >> layout.fractionBits);
  uint64_t significand = bits % layout.leadingOne + (exponentField > 0 ? layout.leadingOne : 0);
  int exponent = layout.leastExponent + std::max(exponentField - 1, 0);
  return std::ldexp(static_cast<double>(significand), exponent - layout.fractionBits);
}

uint64_t halfMagnitudeBits(const HalfLayout& layout, double magnitude) {
  if (std::isnan(magnitude)) return layout.infinity | layout.leadingOne / 2;
  if (std::isinf(magnitude)) return layout.infinity;
  int exponent =
      std::max(magnitude == 0 ? layout.leastExponent : std::ilogb(magnitude), layout.leastExponent);
  auto significand =
      static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, layout.fractionBits - exponent)));
  // The leading one carries into the exponent field, as does rounding up to a power of two.
  return std::min((exponent - layout.leastExponent) * layout.leadingOne + significand,
                  layout.infinity);
}

}  // namespace

double floatFromBits(FloatFormat format, uint64_t bits) {
  assert(format != FloatFormat::Other);
  if (format == FloatFormat::F64) return std::bit_cast<double>(bits);
  if (format == FloatFormat::F32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  double magnitude = halfMagnitude(HalfLayout(format), bits % HalfLayout::kSign);
  return (bits & HalfLayout::kSign) != 0 ? -magnitude : magnitude;
}

uint64_t floatToBits(FloatFormat format, double value) {
  assert(format != FloatFormat::Other);
  if (format == FloatFormat::F64) return std::bit_cast<uint64_t>(value);
  if (format == FloatFormat::F32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return halfMagnitudeBits(HalfLayout(format), std::fabs(value)) |
         (std::signbit(value) ? HalfLayout::kSign : 0);
}

}  // namespace minir
