// Arithmetic on integers of up to 64 bits. Results wrap, unless a flag makes that poison.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "analysis/execution/models/numbers.h"

namespace minir::execution {
namespace {

enum PoisonFlag : int64_t { kOnSignedWrap = 1, kOnUnsignedWrap = 2, kOnRemainder = 4 };

int64_t poisonFlagsOf(const Operation& op) {
  return (hasFlag(op, Overflow::NoSignedWrap) ? int64_t{kOnSignedWrap} : 0) |
         (hasFlag(op, Overflow::NoUnsignedWrap) ? int64_t{kOnUnsignedWrap} : 0) |
         (isExact(op) ? int64_t{kOnRemainder} : 0);
}

/// `exact(a, b, &result)` computes in the type of its arguments, and says whether that overflowed.
template <class Exact>
Outcome wrapping(Numbers n, Exact exact) {
  int64_t bits = 0;
  uint64_t unsignedBits = 0;
  int64_t flags = n.instruction.immediate;
  if (flags == 0) [[likely]] {
    exact(n.a, n.b, &bits);
    return bits;
  }
  bool wraps = exact(n.a, n.b, &bits) || bits != n.resultType().wrap(bits);
  if ((flags & kOnSignedWrap) != 0 && wraps) return std::nullopt;
  if ((flags & kOnUnsignedWrap) != 0 && (exact(n.unsignedA(), n.unsignedB(), &unsignedBits) ||
                                         unsignedBits != n.resultType().toUnsigned(bits)))
    return std::nullopt;
  return bits;
}

Outcome unlessInexact(Numbers n, uint64_t quotient, bool hasRemainder) {
  if (hasRemainder && (n.instruction.immediate & kOnRemainder) != 0) return std::nullopt;
  return quotient;
}

uint64_t unsignedDivisor(Numbers n) {
  if (n.b == 0) trap("division by zero");
  return n.unsignedB();
}

int64_t signedDivisor(Numbers n) {
  if (n.b == 0) trap("division by zero");
  if (n.b == -1 && n.a == n.type().wrap(uint64_t{1} << (n.type().width - 1)))
    trap("the division of {} by -1 overflows", n.a);
  return n.b;
}

Outcome divideSigned(Numbers n) {
  int64_t quotient = n.a / signedDivisor(n);
  return unlessInexact(n, quotient, quotient * n.b != n.a);
}

Outcome divideUnsigned(Numbers n) {
  uint64_t quotient = n.unsignedA() / unsignedDivisor(n);
  return unlessInexact(n, quotient, quotient * n.unsignedB() != n.unsignedA());
}

/// `direction` is 1 to round up and -1 to round down.
Outcome divideRounding(Numbers n, int direction) {
  int64_t quotient = n.a / signedDivisor(n);
  int sign = (n.a < 0) == (n.b < 0) ? 1 : -1;
  return quotient * n.b != n.a && sign == direction ? quotient + direction : quotient;
}

Outcome divideUnsignedUp(Numbers n) {
  uint64_t divisor = unsignedDivisor(n);
  return n.a == 0 ? 0 : (n.unsignedA() - 1) / divisor + 1;
}

Outcome shiftLeft(Numbers n) {
  uint64_t distance = n.unsignedB();
  if (distance >= n.type().width) return std::nullopt;
  return wrapping(n, [&](auto a, auto, auto* result) {
    return __builtin_mul_overflow(a, uint64_t{1} << distance, result);
  });
}

template <class Integer>
Outcome shiftRight(Numbers n, Integer value) {
  uint64_t distance = n.unsignedB();
  if (distance >= n.type().width) return std::nullopt;
  return unlessInexact(n, value >> distance, (value >> distance) << distance != value);
}

/// A negative power is one over the positive one, rounded toward zero.
Outcome raiseInteger(Numbers n) {
  if (n.b < 0 && n.a == 0) return std::nullopt;
  if (n.b < 0) return n.a == -1 && n.b % 2 != 0 ? -1 : n.a == 1 || n.a == -1;
  uint64_t result = 1, square = n.unsignedA();
  for (int64_t rest = n.b; rest != 0; rest /= 2, square *= square)
    if (rest % 2 != 0) result *= square;
  return result;
}

}  // namespace

// clang-format off
Handler* integerComparison(IntPredicate predicate) {
  using enum IntPredicate;
  switch (predicate) {
    case Eq: return handlerFor([](Numbers n) -> Outcome { return n.a == n.b; });
    case Ne: return handlerFor([](Numbers n) -> Outcome { return n.a != n.b; });
    case Slt: return handlerFor([](Numbers n) -> Outcome { return n.a < n.b; });
    case Sle: return handlerFor([](Numbers n) -> Outcome { return n.a <= n.b; });
    case Sgt: return handlerFor([](Numbers n) -> Outcome { return n.a > n.b; });
    case Sge: return handlerFor([](Numbers n) -> Outcome { return n.a >= n.b; });
    case Ult: return handlerFor([](Numbers n) -> Outcome { return n.unsignedA() < n.unsignedB(); });
    case Ule: return handlerFor([](Numbers n) -> Outcome { return n.unsignedA() <= n.unsignedB(); });
    case Ugt: return handlerFor([](Numbers n) -> Outcome { return n.unsignedA() > n.unsignedB(); });
    case Uge: return handlerFor([](Numbers n) -> Outcome { return n.unsignedA() >= n.unsignedB(); });
  }
  return nullptr;
}

Handler* integerHandler(Opcode opcode, const Operation* flags, int64_t& immediate) {
  using enum Opcode;
  if (flags) immediate = poisonFlagsOf(*flags);
  switch (opcode) {
    case AddI: return handlerFor([](Numbers n) {
      return wrapping(n, [](auto a, auto b, auto* to) { return __builtin_add_overflow(a, b, to); }); });
    case SubI: return handlerFor([](Numbers n) {
      return wrapping(n, [](auto a, auto b, auto* to) { return __builtin_sub_overflow(a, b, to); }); });
    case MulI: return handlerFor([](Numbers n) {
      return wrapping(n, [](auto a, auto b, auto* to) { return __builtin_mul_overflow(a, b, to); }); });
    case DivSI: return divisionHandlerFor([](Numbers n) { return divideSigned(n); });
    case DivUI: return divisionHandlerFor([](Numbers n) { return divideUnsigned(n); });
    case CeilDivSI: return divisionHandlerFor([](Numbers n) { return divideRounding(n, 1); });
    case FloorDivSI: return divisionHandlerFor([](Numbers n) { return divideRounding(n, -1); });
    case CeilDivUI: return divisionHandlerFor([](Numbers n) { return divideUnsignedUp(n); });
    case RemSI: return divisionHandlerFor([](Numbers n) -> Outcome {
      return n.b == -1 ? 0 : n.a % signedDivisor(n); });
    case RemUI: return divisionHandlerFor([](Numbers n) -> Outcome {
      return n.unsignedA() % unsignedDivisor(n); });
    case AndI: return handlerFor([](Numbers n) -> Outcome { return n.a & n.b; });
    case OrI: return handlerFor([](Numbers n) -> Outcome { return n.a | n.b; });
    case XOrI: return handlerFor([](Numbers n) -> Outcome { return n.a ^ n.b; });
    case ShLI: return handlerFor([](Numbers n) { return shiftLeft(n); });
    case ShRSI: return handlerFor([](Numbers n) { return shiftRight(n, n.a); });
    case ShRUI: return handlerFor([](Numbers n) { return shiftRight(n, n.unsignedA()); });
    case MaxSI: return handlerFor([](Numbers n) -> Outcome { return std::max(n.a, n.b); });
    case MinSI: return handlerFor([](Numbers n) -> Outcome { return std::min(n.a, n.b); });
    case MaxUI: return handlerFor([](Numbers n) -> Outcome {
      return std::max(n.unsignedA(), n.unsignedB()); });
    case MinUI: return handlerFor([](Numbers n) -> Outcome {
      return std::min(n.unsignedA(), n.unsignedB()); });
    case AbsI: return handlerFor([](Numbers n) -> Outcome {
      return n.a < 0 ? 0 - n.unsignedA() : n.unsignedA(); });
    case Ctlz: return handlerFor([](Numbers n) -> Outcome {
      return std::countl_zero(n.unsignedA()) - (64 - n.type().width); });
    case Cttz: return handlerFor([](Numbers n) -> Outcome {
      return n.a == 0 ? n.type().width : std::countr_zero(n.unsignedA()); });
    case CtPop: return handlerFor([](Numbers n) -> Outcome { return std::popcount(n.unsignedA()); });
    case IPowI: return handlerFor([](Numbers n) { return raiseInteger(n); });
    case CmpI: return integerComparison(intPredicate(*flags));
    case TruncI: return handlerFor([](Numbers n) {
      return wrapping(n, [](auto a, auto, auto* to) { return __builtin_add_overflow(a, 0, to); }); });
    case ExtSI: case IndexCast: case Bitcast:
      return handlerFor([](Numbers n) -> Outcome { return n.a; });
    case ExtUI: case IndexCastUI:
      return handlerFor([](Numbers n) -> Outcome { return n.unsignedA(); });
    default: return nullptr;
  }
}
// clang-format on

}  // namespace minir::execution
