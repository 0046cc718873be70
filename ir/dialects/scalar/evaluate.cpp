// Computing an `arith` or `math` op whose operands are all constants.
//
// There is an answer only where every correct implementation gives the same bits. So there is none
// for a division by zero, for poison (a shift by the width or more, a broken `nsw` or `exact`), for
// arithmetic that takes or gives a NaN, or for functions such as `math.sin`, whose last digit
// depends on the library.
#include <bit>
#include <cmath>

#include "ir/checked.h"
#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

/// Whether the result fits in each way that the flags of `op` promise.
bool keepsOverflowPromises(const Operation& op, bool signedFits, bool unsignedFits) {
  return (signedFits || !hasFlag(op, Overflow::NoSignedWrap)) &&
         (unsignedFits || !hasFlag(op, Overflow::NoUnsignedWrap));
}

/// `compute` is one of the compiler's overflow-checked operations.
template <class Compute>
Attr evaluateWrapping(const Operation& op, IntegerAttr a, IntegerAttr b, Compute compute) {
  int64_t asSigned = 0;
  uint64_t asUnsigned = 0;
  bool signedOverflow = compute(a.value(), b.value(), &asSigned);
  bool unsignedOverflow = compute(a.zeroExtended(), b.zeroExtended(), &asUnsigned);
  auto result = IntegerAttr::get(a.type(), asSigned);
  return keepsOverflowPromises(op, !signedOverflow && result.value() == asSigned,
                               !unsignedOverflow && result.zeroExtended() == asUnsigned)
             ? result
             : Attr();
}

Attr evaluateDivision(Opcode opcode, const Operation& op, IntegerAttr a, IntegerAttr b) {
  using enum Opcode;
  if (b.value() == 0) return {};
  if (opcode == DivUI || opcode == CeilDivUI || opcode == RemUI) {
    uint64_t quotient = a.zeroExtended() / b.zeroExtended();
    uint64_t remainder = a.zeroExtended() % b.zeroExtended();
    if (remainder != 0 && isExact(op)) return {};
    if (remainder != 0 && opcode == CeilDivUI) ++quotient;
    return IntegerAttr::get(a.type(), static_cast<int64_t>(opcode == RemUI ? remainder : quotient));
  }
  int64_t x = a.value();
  int64_t y = b.value();
  if (y == -1 && x == INT64_MIN >> (64 - a.type().bitWidth())) return {};
  if (x % y != 0 && isExact(op)) return {};
  if (opcode == CeilDivSI) return IntegerAttr::get(a.type(), ceilDiv(x, y));
  if (opcode == FloorDivSI) return IntegerAttr::get(a.type(), floorDiv(x, y));
  return IntegerAttr::get(a.type(), opcode == DivSI ? x / y : x % y);
}

Attr evaluateShift(Opcode opcode, const Operation& op, IntegerAttr a, uint64_t amount) {
  if (amount >= a.type().bitWidth()) return {};
  uint64_t bits = a.zeroExtended();
  if (opcode == Opcode::ShLI) {
    auto result = IntegerAttr::get(a.type(), static_cast<int64_t>(bits << amount));
    return keepsOverflowPromises(op, result.value() >> amount == a.value(),
                                 result.zeroExtended() >> amount == bits)
               ? result
               : Attr();
  }
  if (bits >> amount << amount != bits && isExact(op)) return {};
  return IntegerAttr::get(a.type(), opcode == Opcode::ShRSI ? a.value() >> amount
                                                            : static_cast<int64_t>(bits >> amount));
}

bool integersCompare(IntPredicate predicate, IntegerAttr a, IntegerAttr b) {
  switch (predicate) {
    case IntPredicate::Eq: return a == b;
    case IntPredicate::Ne: return a != b;
    case IntPredicate::Slt: return a.value() < b.value();
    case IntPredicate::Sle: return a.value() <= b.value();
    case IntPredicate::Sgt: return a.value() > b.value();
    case IntPredicate::Sge: return a.value() >= b.value();
    case IntPredicate::Ult: return a.zeroExtended() < b.zeroExtended();
    case IntPredicate::Ule: return a.zeroExtended() <= b.zeroExtended();
    case IntPredicate::Ugt: return a.zeroExtended() > b.zeroExtended();
    case IntPredicate::Uge: return a.zeroExtended() >= b.zeroExtended();
  }
  return false;
}

bool floatsCompare(FloatPredicate predicate, double a, double b) {
  using enum FloatPredicate;
  if (std::isunordered(a, b)) return predicate >= Ueq;
  if (predicate == Ord || predicate == True) return true;
  if (a == b) return contains(Span<FloatPredicate>{Oeq, Oge, Ole, Ueq, Uge, Ule}, predicate);
  if (a < b) return contains(Span<FloatPredicate>{Olt, Ole, One, Ult, Ule, Une}, predicate);
  return contains(Span<FloatPredicate>{Ogt, Oge, One, Ugt, Uge, Une}, predicate);
}

/// A double holds 53 bits. Going through it with more would round twice.
Attr integerToFloat(IntegerAttr a, bool isSigned, Type to) {
  double value = isSigned ? static_cast<double>(a.value()) : static_cast<double>(a.zeroExtended());
  return std::abs(value) < 0x1p53 || to.bitWidth() == 64 ? FloatAttr::get(to, value) : Attr();
}

Attr floatToInteger(double value, bool isSigned, Type to) {
  double whole = std::trunc(value);
  double limit = std::ldexp(1.0, static_cast<int>(to.bitWidth()) - (isSigned ? 1 : 0));
  if (whole >= limit || whole < (isSigned ? -limit : 0.0)) return {};
  return IntegerAttr::get(to, isSigned ? static_cast<int64_t>(whole)
                                       : static_cast<int64_t>(static_cast<uint64_t>(whole)));
}

/// A negative power is a division, which leaves nothing of a base other than 1 and -1.
Attr evaluateIntegerPower(IntegerAttr base, int64_t power) {
  if (power < 0 && base.value() == 0) return {};
  if (power < 0 && base.value() != 1 && base.value() != -1) return IntegerAttr::get(base.type(), 0);
  uint64_t result = 1, square = base.zeroExtended();
  for (auto bits = static_cast<uint64_t>(power); bits != 0; bits >>= 1, square *= square)
    if ((bits & 1) != 0) result *= square;
  return IntegerAttr::get(base.type(), static_cast<int64_t>(result));
}

/// For an op with one operand, `b` is `a`.
Attr evaluateOnIntegers(Opcode opcode, const Operation& op, IntegerAttr a, IntegerAttr b, Type to) {
  using enum Opcode;
  switch (opcode) {
    case AddI:
      return evaluateWrapping(
          op, a, b, [](auto x, auto y, auto* out) { return __builtin_add_overflow(x, y, out); });
    case SubI:
      return evaluateWrapping(
          op, a, b, [](auto x, auto y, auto* out) { return __builtin_sub_overflow(x, y, out); });
    case MulI:
      return evaluateWrapping(
          op, a, b, [](auto x, auto y, auto* out) { return __builtin_mul_overflow(x, y, out); });
    case DivSI:
    case DivUI:
    case CeilDivSI:
    case CeilDivUI:
    case FloorDivSI:
    case RemSI:
    case RemUI: return evaluateDivision(opcode, op, a, b);
    case AndI: return IntegerAttr::get(to, a.value() & b.value());
    case OrI: return IntegerAttr::get(to, a.value() | b.value());
    case XOrI: return IntegerAttr::get(to, a.value() ^ b.value());
    case ShLI:
    case ShRSI:
    case ShRUI: return evaluateShift(opcode, op, a, b.zeroExtended());
    case MaxSI: return a.value() > b.value() ? a : b;
    case MinSI: return a.value() < b.value() ? a : b;
    case MaxUI: return a.zeroExtended() > b.zeroExtended() ? a : b;
    case MinUI: return a.zeroExtended() < b.zeroExtended() ? a : b;
    case AbsI:
      return a.value() >= 0 ? a : IntegerAttr::get(to, static_cast<int64_t>(-a.zeroExtended()));
    case Ctlz:
      return IntegerAttr::get(to, std::countl_zero(a.zeroExtended()) - 64 + int64_t{to.bitWidth()});
    case Cttz:
      return IntegerAttr::get(to,
                              std::min<int64_t>(std::countr_zero(a.zeroExtended()), to.bitWidth()));
    case CtPop: return IntegerAttr::get(to, std::popcount(a.zeroExtended()));
    case IPowI: return evaluateIntegerPower(a, b.value());
    case CmpI: return IntegerAttr::getBool(to.context(), integersCompare(intPredicate(op), a, b));
    case ExtSI:
    case IndexCast: return IntegerAttr::get(to, a.value());
    case ExtUI:
    case IndexCastUI: return IntegerAttr::get(to, static_cast<int64_t>(a.zeroExtended()));
    case TruncI: {
      auto low = IntegerAttr::get(to, a.value());
      return keepsOverflowPromises(op, low.value() == a.value(),
                                   low.zeroExtended() == a.zeroExtended())
                 ? low
                 : Attr();
    }
    case SIToFP:
    case UIToFP: return integerToFloat(a, opcode == SIToFP, to);
    default: return {};
  }
}

/// A double has more than twice the digits of the other formats, so for these ops it makes no
/// difference that the result is rounded to a double first. For `Fma` it would.
std::optional<double> evaluateOnFloats(Opcode opcode, FloatFormat format, Span<double> operands) {
  using enum Opcode;
  double a = operands.front();
  double b = operands.back();
  bool areOppositeZeros = a == b && std::signbit(a) != std::signbit(b);
  switch (opcode) {
    case AddF: return a + b;
    case SubF: return a - b;
    case MulF: return a * b;
    case DivF: return a / b;
    case RemF: return std::fmod(a, b);
    case NegF: return -a;
    case MaximumF: return areOppositeZeros ? 0.0 : std::max(a, b);
    case MinimumF: return areOppositeZeros ? -0.0 : std::min(a, b);
    case MaxNumF: return areOppositeZeros ? std::nullopt : std::optional(std::max(a, b));
    case MinNumF: return areOppositeZeros ? std::nullopt : std::optional(std::min(a, b));
    case ExtF:
    case TruncF: return a;
    case AbsF: return std::abs(a);
    case Ceil: return std::ceil(a);
    case Floor: return std::floor(a);
    case Round: return std::round(a);
    case RoundEven: return std::nearbyint(a);
    case Trunc: return std::trunc(a);
    case Sqrt: return std::sqrt(a);
    case CopySign: return std::copysign(a, b);
    case Fma:
      if (format == FloatFormat::F64) return std::fma(a, operands[1], b);
      if (format != FloatFormat::F32) return std::nullopt;
      return std::fma(static_cast<float>(a), static_cast<float>(operands[1]),
                      static_cast<float>(b));
    default: return std::nullopt;
  }
}

bool passesFloatTest(Opcode opcode, FloatFormat format, double value) {
  if (opcode == Opcode::IsNaN) return std::isnan(value);
  if (opcode == Opcode::IsInf) return std::isinf(value);
  double smallestNormal = format == FloatFormat::F64   ? 0x1p-1022
                          : format == FloatFormat::F16 ? 0x1p-14
                                                       : 0x1p-126;
  return std::isfinite(value) && (opcode == Opcode::IsFinite || std::abs(value) >= smallestNormal);
}

Attr evaluateOnFloats(Opcode opcode, const Operation& op, Span<double> operands, Type to) {
  auto isPoison = [&](double value) {
    return std::isnan(value) ? hasFlag(op, FastMath::NoNaNs)
                             : std::isinf(value) && hasFlag(op, FastMath::NoInfs);
  };
  if (std::ranges::any_of(operands, isPoison)) return {};
  if (opcode == Opcode::CmpF)
    return IntegerAttr::getBool(to.context(),
                                floatsCompare(floatPredicate(op), operands[0], operands[1]));
  if (opcode >= Opcode::IsFinite) {
    FloatFormat format = op.operand(0)->type().elementTypeOrSelf().as<FloatType>().format();
    return IntegerAttr::getBool(to.context(), passesFloatTest(opcode, format, operands[0]));
  }
  if (std::ranges::any_of(operands, [](double value) { return std::isnan(value); })) return {};
  if (opcode == Opcode::FPToSI || opcode == Opcode::FPToUI)
    return floatToInteger(operands[0], opcode == Opcode::FPToSI, to);

  std::optional<double> value = evaluateOnFloats(opcode, to.as<FloatType>().format(), operands);
  if (!value || std::isnan(*value)) return {};
  auto rounded = FloatAttr::get(to, *value);
  if (rounded.value() != *value && roundingOf(op) != Rounding::NearestEven) return {};
  return isPoison(rounded.value()) ? Attr() : rounded;
}

}  // namespace

Attr evaluateScalarOp(Opcode opcode, const Operation& op, Span<Attr> operands) {
  Type to = op.result()->type().elementTypeOrSelf();
  auto integer = operands.front().as<IntegerAttr>();
  if (opcode == Opcode::Bitcast) {
    uint64_t bits = integer ? integer.zeroExtended() : operands[0].as<FloatAttr>().bits();
    if (to.isFloat()) return FloatAttr::fromBits(to, bits);
    return IntegerAttr::get(to, static_cast<int64_t>(bits));
  }
  if (opcode == Opcode::FPowI) return {};  // The order of its products is open.
  if (integer)
    return evaluateOnIntegers(opcode, op, integer, operands.back().as<IntegerAttr>(), to);
  auto values = mapToVector(operands, [](Attr operand) { return operand.as<FloatAttr>().value(); });
  return evaluateOnFloats(opcode, op, values, to);
}

}  // namespace minir
