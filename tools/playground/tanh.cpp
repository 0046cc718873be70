// In the place of the `tanh` of Emscripten's C library. Libraries do not round `tanh` correctly,
// and the identity that they use decides the last digit. These are the two that glibc uses, so a
// small network prints in the browser what it prints on Linux. The linker makes the exchange.
#include <cmath>

namespace {

template <class Float>
Float hyperbolicTangent(Float x) {
  Float twice = 2 * std::fabs(x);
  if (twice >= 2) return std::copysign(1 - 2 / (std::expm1(twice) + 2), x);
  Float t = std::expm1(-twice);
  return std::copysign(-t / (t + 2), x);
}

}  // namespace

extern "C" float __wrap_tanhf(float x) { return hyperbolicTangent(x); }
extern "C" double __wrap_tanh(double x) { return hyperbolicTangent(x); }
