// Arithmetic on floats. As in compiled code, f16 and bf16 are computed as f32 and then rounded.
// `fastmath` flags change nothing here: the exact result is always among those that they allow.
#include <bit>
#include <cmath>
#include <cstdint>

#include "analysis/execution/models/numbers.h"

namespace minir::execution {
namespace {

template <class Formula>
Handler* handlerForFloats(FloatFormat format, Formula) {
  if (format == FloatFormat::F64)
    return handlerFor([](Numbers n) -> Outcome {
      auto real = [](int64_t bits) { return std::bit_cast<double>(bits); };
      return std::bit_cast<int64_t>(Formula()(real(n.a), real(n.b), real(n.c)));
    });
  if (format == FloatFormat::F32)
    return handlerFor([](Numbers n) -> Outcome {
      auto real = [](int64_t bits) { return std::bit_cast<float>(static_cast<int32_t>(bits)); };
      return std::bit_cast<int32_t>(Formula()(real(n.a), real(n.b), real(n.c)));
    });
  return handlerFor([](Numbers n) -> Outcome {
    auto real = [&](int64_t bits) { return static_cast<float>(n.type().toDouble(bits)); };
    return n.type().fromDouble(Formula()(real(n.a), real(n.b), real(n.c)));
  });
}

/// The larger or the smaller, with -0 below +0. A NaN wins against a number, or else loses.
template <class Real>
Real extremeOf(Real x, Real y, bool wantsLarger, bool nanWins) {
  if (std::isnan(x)) return nanWins ? x : y;
  if (std::isnan(y)) return nanWins ? y : x;
  bool isLarger = x == y ? std::signbit(y) : x > y;
  return isLarger == wantsLarger ? x : y;
}

Outcome compareFloats(Numbers n) {
  double x = n.type().toDouble(n.a), y = n.type().toDouble(n.b);
  auto predicate = static_cast<FloatPredicate>(n.instruction.immediate);
  if (std::isnan(x) || std::isnan(y)) return predicate >= FloatPredicate::Ueq;
  using enum FloatPredicate;
  switch (predicate) {  // clang-format off
    case False: case Uno: return false;
    case Oeq: case Ueq: return x == y;
    case Ogt: case Ugt: return x > y;
    case Oge: case Uge: return x >= y;
    case Olt: case Ult: return x < y;
    case Ole: case Ule: return x <= y;
    case One: case Une: return x != y;
    default: return true;
  }  // clang-format on
}

/// `a * b + c` in f16 or bf16, with one rounding. In a double the product is exact. If the sum is
/// not, it is made to end in a 1 ("round to odd"), so that it cannot pass for a tie afterwards.
Outcome fuseNarrowFloats(Numbers n) {
  NumberType type = n.type();
  double product = type.toDouble(n.a) * type.toDouble(n.b), addend = type.toDouble(n.c);
  double sum = product + addend;
  double lost =
      std::abs(product) > std::abs(addend) ? addend - (sum - product) : product - (sum - addend);
  if (std::isfinite(sum) && lost != 0 && std::bit_cast<uint64_t>(sum) % 2 == 0)
    sum = std::nextafter(sum, std::copysign(HUGE_VAL, lost));
  return type.fromDouble(sum);
}

/// Rounds to nearest, and then moves to the neighbour if the mode asks for that one.
Outcome narrowFloat(Numbers n) {
  NumberType type = n.resultType();
  double exact = n.type().toDouble(n.a);
  int64_t nearest = type.fromDouble(exact);
  double rounded = type.toDouble(nearest);
  if (rounded == exact || std::isnan(exact)) return nearest;
  // Floats of one sign are ordered like their bits.
  int64_t inner = std::abs(rounded) < std::abs(exact) ? nearest : nearest - 1, outer = inner + 1;
  switch (static_cast<Rounding>(n.instruction.immediate)) {
    case Rounding::TowardZero: return inner;
    case Rounding::Downward: return exact < 0 ? outer : inner;
    case Rounding::Upward: return exact < 0 ? inner : outer;
    case Rounding::NearestAway:
      return type.toDouble(inner) + type.toDouble(outer) == 2 * exact ? outer : nearest;
    default: return nearest;
  }
}

template <class Integer>
Outcome integerToFloat(Numbers n, Integer value) {
  // By way of a double, a long integer would be rounded twice. So the 11 bits that a double may
  // lose are gathered in the next one, which is all that a narrower float needs to know of them.
  constexpr Integer kLowBits = (1 << 11) - 1;
  if (n.resultType().format != FloatFormat::F64 && std::abs(static_cast<double>(value)) >= 0x1p53)
    value = (value | ((value & kLowBits) + kLowBits)) & ~kLowBits;
  return n.resultType().fromDouble(static_cast<double>(value));
}

Outcome floatToInteger(Numbers n, bool isSigned) {
  double whole = std::trunc(n.type().toDouble(n.a));
  double limit = std::ldexp(1.0, n.resultType().width - (isSigned ? 1 : 0));
  if (std::isnan(whole) || whole >= limit || whole < (isSigned ? -limit : 0)) return std::nullopt;
  return isSigned ? static_cast<int64_t>(whole)
                  : static_cast<int64_t>(static_cast<uint64_t>(whole));
}

double realA(Numbers n) { return n.type().toDouble(n.a); }

/// By repeated squaring, with one division at the end for a negative power, as compiled code does.
template <class Real>
Real raiseBySquaring(Real square, int64_t power) {
  Real result = 1;
  for (int64_t rest = power; rest != 0; rest /= 2, square *= square)
    if (rest % 2 != 0) result *= square;
  return power < 0 ? 1 / result : result;
}

Outcome raiseFloat(Numbers n) {
  if (n.type().format == FloatFormat::F64)
    return n.type().fromDouble(raiseBySquaring(realA(n), n.b));
  return n.type().fromDouble(raiseBySquaring(static_cast<float>(realA(n)), n.b));
}

bool isNormalFloat(Numbers n) {
  if (n.type().format == FloatFormat::F64) return std::isnormal(realA(n));
  // Every f16 is a normal f32, while bf16 has the exponents of f32.
  if (n.type().format == FloatFormat::F16 && std::abs(realA(n)) < 0x1p-14) return false;
  return std::isnormal(static_cast<float>(realA(n)));
}

int64_t signBitOf(Numbers n) { return n.type().wrap(uint64_t{1} << (n.type().width - 1)); }

}  // namespace

// clang-format off
Handler* floatHandler(Opcode opcode, FloatFormat format, const Operation* flags, int64_t& immediate) {
  using enum Opcode;
  auto of = [&](auto formula) { return handlerForFloats(format, formula); };
  if (opcode == Fma && (format == FloatFormat::F16 || format == FloatFormat::BF16))
    return handlerFor([](Numbers n) { return fuseNarrowFloats(n); });
  switch (opcode) {
    case AddF: return of([](auto x, auto y, auto) { return x + y; });
    case SubF: return of([](auto x, auto y, auto) { return x - y; });
    case MulF: return of([](auto x, auto y, auto) { return x * y; });
    case DivF: return of([](auto x, auto y, auto) { return x / y; });
    case RemF: return of([](auto x, auto y, auto) { return std::fmod(x, y); });
    case MaximumF: return of([](auto x, auto y, auto) { return extremeOf(x, y, true, true); });
    case MinimumF: return of([](auto x, auto y, auto) { return extremeOf(x, y, false, true); });
    case MaxNumF: return of([](auto x, auto y, auto) { return extremeOf(x, y, true, false); });
    case MinNumF: return of([](auto x, auto y, auto) { return extremeOf(x, y, false, false); });
    case Ceil: return of([](auto x, auto, auto) { return std::ceil(x); });
    case Floor: return of([](auto x, auto, auto) { return std::floor(x); });
    case Round: return of([](auto x, auto, auto) { return std::round(x); });
    case Exp: return of([](auto x, auto, auto) { return std::exp(x); });
    case Log: return of([](auto x, auto, auto) { return std::log(x); });
    case Sqrt: return of([](auto x, auto, auto) { return std::sqrt(x); });
    case Rsqrt: return of([](auto x, auto, auto) { return 1 / std::sqrt(x); });
    case PowF: return of([](auto x, auto y, auto) { return std::pow(x, y); });
    case Sin: return of([](auto x, auto, auto) { return std::sin(x); });
    case Cos: return of([](auto x, auto, auto) { return std::cos(x); });
    case Tanh: return of([](auto x, auto, auto) { return std::tanh(x); });
    case Erf: return of([](auto x, auto, auto) { return std::erf(x); });
    case Fma: return of([](auto x, auto y, auto z) { return std::fma(x, y, z); });
    case Acos: return of([](auto x, auto, auto) { return std::acos(x); });
    case Acosh: return of([](auto x, auto, auto) { return std::acosh(x); });
    case Asin: return of([](auto x, auto, auto) { return std::asin(x); });
    case Asinh: return of([](auto x, auto, auto) { return std::asinh(x); });
    case Atan: return of([](auto x, auto, auto) { return std::atan(x); });
    case Atanh: return of([](auto x, auto, auto) { return std::atanh(x); });
    case Cbrt: return of([](auto x, auto, auto) { return std::cbrt(x); });
    case Cosh: return of([](auto x, auto, auto) { return std::cosh(x); });
    case Sinh: return of([](auto x, auto, auto) { return std::sinh(x); });
    case Tan: return of([](auto x, auto, auto) { return std::tan(x); });
    case Erfc: return of([](auto x, auto, auto) { return std::erfc(x); });
    case Exp2: return of([](auto x, auto, auto) { return std::exp2(x); });
    case ExpM1: return of([](auto x, auto, auto) { return std::expm1(x); });
    case Log10: return of([](auto x, auto, auto) { return std::log10(x); });
    case Log1p: return of([](auto x, auto, auto) { return std::log1p(x); });
    case Log2: return of([](auto x, auto, auto) { return std::log2(x); });
    case RoundEven: return of([](auto x, auto, auto) { return std::nearbyint(x); });
    case Trunc: return of([](auto x, auto, auto) { return std::trunc(x); });
    case Atan2: return of([](auto y, auto x, auto) { return std::atan2(y, x); });
    case FPowI: return handlerFor([](Numbers n) { return raiseFloat(n); });
    case IsNaN: return handlerFor([](Numbers n) -> Outcome { return std::isnan(realA(n)); });
    case IsInf: return handlerFor([](Numbers n) -> Outcome { return std::isinf(realA(n)); });
    case IsFinite: return handlerFor([](Numbers n) -> Outcome { return std::isfinite(realA(n)); });
    case IsNormal: return handlerFor([](Numbers n) -> Outcome { return isNormalFloat(n); });

    // These three touch only the sign, even of a NaN.
    case NegF: return handlerFor([](Numbers n) -> Outcome { return n.a ^ signBitOf(n); });
    case AbsF: return handlerFor([](Numbers n) -> Outcome { return n.a & ~signBitOf(n); });
    case CopySign: return handlerFor([](Numbers n) -> Outcome {
      return (n.a & ~signBitOf(n)) | (n.b & signBitOf(n)); });

    case CmpF:
      immediate = static_cast<int64_t>(floatPredicate(*flags));
      return handlerFor([](Numbers n) { return compareFloats(n); });
    case TruncF:
      immediate = static_cast<int64_t>(roundingOf(*flags));
      return handlerFor([](Numbers n) { return narrowFloat(n); });
    case ExtF: return handlerFor([](Numbers n) -> Outcome {
      return n.resultType().fromDouble(n.type().toDouble(n.a)); });
    case SIToFP: return handlerFor([](Numbers n) { return integerToFloat(n, n.a); });
    case UIToFP: return handlerFor([](Numbers n) { return integerToFloat(n, n.unsignedA()); });
    case FPToSI: return handlerFor([](Numbers n) { return floatToInteger(n, true); });
    case FPToUI: return handlerFor([](Numbers n) { return floatToInteger(n, false); });
    default: return nullptr;
  }
}
// clang-format on

}  // namespace minir::execution
