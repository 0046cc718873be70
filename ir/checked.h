// Integer arithmetic that notices overflow, and the rounding divisions of affine expressions.
//
//   CheckedInt bytes = CheckedInt(rows) * columns * 4;
//   if (bytes.overflowed()) return unknown(...);
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace minir {

/// `a / b` rounded down. `b` is not 0, and the quotient fits.
constexpr int64_t floorDiv(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// `a / b` rounded up. `b` is not 0, and the quotient fits.
constexpr int64_t ceilDiv(int64_t a, int64_t b) {
  return a / b + (a % b != 0 && (a < 0) == (b < 0) ? 1 : 0);
}

/// The remainder of `floorDiv`, in [0, b). `b` is positive.
constexpr int64_t floorMod(int64_t a, int64_t b) { return a % b < 0 ? a % b + b : a % b; }

/// A 64-bit integer that, like a NaN, stays marked once a step of its computation has overflowed.
class CheckedInt {
 public:
  constexpr CheckedInt(int64_t value = 0) : value_(value) {}

  constexpr bool overflowed() const { return overflowed_; }
  /// The exact value, or nothing after an overflow.
  constexpr std::optional<int64_t> get() const {
    return overflowed_ ? std::nullopt : std::optional(value_);
  }
  /// The exact value, or the largest integer after an overflow: for sizes compared with a limit.
  constexpr int64_t orMax() const {
    return overflowed_ ? std::numeric_limits<int64_t>::max() : value_;
  }

  constexpr CheckedInt& operator+=(CheckedInt other) {
    overflowed_ |= __builtin_add_overflow(value_, other.value_, &value_) || other.overflowed_;
    return *this;
  }
  constexpr CheckedInt& operator-=(CheckedInt other) {
    overflowed_ |= __builtin_sub_overflow(value_, other.value_, &value_) || other.overflowed_;
    return *this;
  }
  constexpr CheckedInt& operator*=(CheckedInt other) {
    overflowed_ |= __builtin_mul_overflow(value_, other.value_, &value_) || other.overflowed_;
    return *this;
  }
  friend constexpr CheckedInt operator+(CheckedInt a, CheckedInt b) { return a += b; }
  friend constexpr CheckedInt operator-(CheckedInt a, CheckedInt b) { return a -= b; }
  friend constexpr CheckedInt operator*(CheckedInt a, CheckedInt b) { return a *= b; }
  friend constexpr CheckedInt operator-(CheckedInt a) { return CheckedInt(0) - a; }

 private:
  int64_t value_;
  bool overflowed_ = false;
};

}  // namespace minir
