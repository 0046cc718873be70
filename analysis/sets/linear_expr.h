// A constant plus integer multiples of numbered variables: the terms that integer sets speak in.
//
//   LinearExpr offset = LinearExpr::of(row) * 64 + LinearExpr::of(column) - 1;
//
// Like a CheckedInt, an expression stays marked once a step of its computation has overflowed.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "ir/checked.h"
#include "ir/containers/small_vector.h"
#include "ir/containers/span.h"

namespace minir {

/// The number of a variable of an integer set.
using Variable = unsigned;

class LinearExpr {
 public:
  struct Term {
    Variable variable = 0;
    int64_t coefficient = 0;
    friend bool operator==(Term, Term) = default;
  };

  LinearExpr() = default;
  /// A constant. Signed only, so that the number of a variable is never taken for one.
  LinearExpr(std::signed_integral auto constant) : constant_(constant) {}
  static LinearExpr of(Variable variable, int64_t coefficient = 1);
  /// One that is marked as overflowed, as is all that is computed from it.
  static LinearExpr undefined();

  int64_t constant() const { return constant_; }
  /// The terms whose coefficient is not 0, by increasing variable.
  Span<Term> terms() const { return terms_; }
  int64_t coefficient(Variable variable) const;
  bool overflowed() const { return overflowed_; }
  /// The value, if it is exact and involves no variable.
  std::optional<int64_t> asConstant() const {
    return terms_.empty() && !overflowed_ ? std::optional(constant_) : std::nullopt;
  }

  /// The value where variable `v` is `point[v]`.
  CheckedInt evaluate(Span<int64_t> point) const;
  /// This expression with `images[v]` in place of each variable `v`.
  LinearExpr substitute(Span<LinearExpr> images) const;

  /// Adds `factor * other`.
  LinearExpr& add(const LinearExpr& other, int64_t factor = 1);
  LinearExpr& addTerm(Variable variable, CheckedInt coefficient);
  LinearExpr& operator+=(const LinearExpr& other) { return add(other); }
  LinearExpr& operator-=(const LinearExpr& other) { return add(other, -1); }
  friend LinearExpr operator+(const LinearExpr& a, const LinearExpr& b) { return a.plus(b, 1); }
  friend LinearExpr operator-(const LinearExpr& a, const LinearExpr& b) { return a.plus(b, -1); }
  friend LinearExpr operator*(const LinearExpr& a, int64_t b) { return LinearExpr().plus(a, b); }
  friend LinearExpr operator-(const LinearExpr& a) { return a * -1; }
  /// An expression that has overflowed equals nothing.
  friend bool operator==(const LinearExpr& a, const LinearExpr& b) {
    return a.constant_ == b.constant_ && a.terms_ == b.terms_ && !a.overflowed_ && !b.overflowed_;
  }

 private:
  LinearExpr plus(const LinearExpr& other, int64_t factor) const;
  int64_t checked(CheckedInt value);

  SmallVector<Term, 4> terms_;
  int64_t constant_ = 0;
  bool overflowed_ = false;
};

}  // namespace minir
