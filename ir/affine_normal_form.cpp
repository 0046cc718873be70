// The normal form of an affine expression: like terms collected, and divisions made small.
//
//   (d0 * 2 + d1 + d0 * 2 + 8) floordiv 4   =>   d0 + d1 floordiv 4 + 2
//
// A division, or a product of variables, is one term. Terms are interned, so two are alike exactly
// if they are the same node.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "ir/affine_expr.h"
#include "ir/affine_fold.h"
#include "ir/checked.h"
#include "ir/containers/small_vector.h"

namespace minir {
namespace {

struct ScaledTerm {
  AffineExpr expr;
  int64_t coefficient = 0;
};

/// Distinct terms, none with the coefficient 0, and a constant.
struct TermSum {
  SmallVector<ScaledTerm, 4> terms;
  int64_t constant = 0;
};

class AffineNormalizer {
 public:
  explicit AffineNormalizer(Context& context) : context_(context) {}

  AffineExpr normalize(AffineExpr expr) {
    TermSum sum = sumOf(expr);
    for (size_t pairs = sum.terms.size() / 2; pairs > 0; --pairs)
      sum = withOnePairRejoined(std::move(sum));
    return overflowed_ ? expr : build(sum);
  }

 private:
  TermSum sumOf(AffineExpr expr) {
    return foldAffineExpr(expr, asOneTerm, [&](AffineExpr binary, TermSum lhs, TermSum rhs) {
      return combine(binary.kind(), std::move(lhs), std::move(rhs));
    });
  }

  static TermSum asOneTerm(AffineExpr expr) {
    return expr.isConstant() ? TermSum{.constant = expr.value()} : TermSum{.terms = {{expr, 1}}};
  }

  /// The least integer counts as an overflow too, so that every number has a magnitude.
  int64_t exact(CheckedInt number) {
    if (!(-number).overflowed()) return number.orMax();
    overflowed_ = true;
    return 1;
  }

  TermSum combine(NodeKind kind, TermSum lhs, TermSum rhs) {
    lhs.constant = exact(lhs.constant);
    if (kind == NodeKind::Add) return plus(std::move(lhs), rhs, 1);
    if (kind == NodeKind::Mul) return product(lhs, rhs);
    if (!rhs.terms.empty() || rhs.constant <= 0)
      return asOneTerm(affineBinary(kind, build(lhs), build(rhs)));
    return divided(kind, lhs, rhs.constant);
  }

  /// `sum + other * factor`
  TermSum plus(TermSum sum, const TermSum& other, int64_t factor) {
    sum.constant = exact(CheckedInt(other.constant) * factor + sum.constant);
    for (const ScaledTerm& term : other.terms) {
      auto like = std::ranges::find(sum.terms, term.expr, &ScaledTerm::expr);
      if (like == sum.terms.end()) {
        sum.terms.push_back({term.expr, 0});
        like = &sum.terms.back();
      }
      like->coefficient = exact(CheckedInt(term.coefficient) * factor + like->coefficient);
      if (like->coefficient == 0) sum.terms.erase(like);
    }
    return sum;
  }

  TermSum product(const TermSum& lhs, const TermSum& rhs) {
    if (rhs.terms.empty()) return plus({}, lhs, rhs.constant);
    if (lhs.terms.empty()) return plus({}, rhs, lhs.constant);
    // With the numbers outside, `(d0 * 2) * s0` and `d0 * (s0 * 3)` are like terms.
    int64_t left = commonFactor(lhs, 0);
    int64_t right = commonFactor(rhs, 0);
    AffineExpr term = build(exactQuotient(lhs, left)) * build(exactQuotient(rhs, right));
    return plus({}, asOneTerm(term), exact(CheckedInt(left) * right));
  }

  int64_t commonFactor(const TermSum& sum, int64_t factor) {
    factor = std::gcd(factor, exact(sum.constant));
    for (const ScaledTerm& term : sum.terms) factor = std::gcd(factor, term.coefficient);
    return factor;
  }

  static TermSum exactQuotient(TermSum sum, int64_t divisor) {
    for (ScaledTerm& term : sum.terms) term.coefficient /= divisor;
    sum.constant /= divisor;
    return sum;
  }

  /// `(q * c + r) floordiv c` is `q + r floordiv c`, and likewise for `ceildiv`; `mod` drops `q`.
  TermSum divided(NodeKind kind, const TermSum& dividend, int64_t divisor) {
    TermSum multiples;
    TermSum rest;
    for (const ScaledTerm& term : dividend.terms)
      (term.coefficient % divisor == 0 ? multiples : rest).terms.push_back(term);
    (dividend.constant % divisor == 0 ? multiples : rest).constant = dividend.constant;
    if (kind == NodeKind::Mod) {
      rest.constant %= divisor;
      return asOneTerm(floorMod(build(rest), divisor));
    }
    int64_t common = commonFactor(rest, divisor);
    AffineExpr quotient = affineBinary(kind, build(exactQuotient(rest, common)),
                                       affineConstant(context_, divisor / common));
    return plus(exactQuotient(multiples, divisor), asOneTerm(quotient), 1);
  }

  /// `x mod c + (x floordiv c) * c` is `x`: an index that was split in two, and joined again.
  TermSum withOnePairRejoined(TermSum sum) {
    for (const ScaledTerm& remainder : sum.terms) {
      AffineExpr expr = remainder.expr;
      if (expr.kind() != NodeKind::Mod || !isPureAffine(expr)) continue;
      AffineExpr quotient = floorDiv(expr.lhs(), expr.rhs());
      auto partner = std::ranges::find(sum.terms, quotient, &ScaledTerm::expr);
      if (partner == sum.terms.end() ||
          (CheckedInt(remainder.coefficient) * expr.rhs().value()).get() != partner->coefficient)
        continue;
      TermSum rest = plus(sum, {.terms = {remainder, *partner}}, -1);
      return plus(std::move(rest), sumOf(expr.lhs()), remainder.coefficient);
    }
    return sum;
  }

  AffineExpr build(const TermSum& sum) {
    // Dimensions and symbols by position, then the other terms in the order in which they came.
    SmallVector<ScaledTerm> variables;
    for (const ScaledTerm& term : sum.terms)
      if (!term.expr.isBinary()) variables.push_back(term);
    std::ranges::sort(variables, {}, [](const ScaledTerm& term) {
      return std::pair(term.expr.kind(), term.expr.position());
    });
    AffineExpr expr = affineConstant(context_, 0);
    for (const ScaledTerm& term : variables) expr = expr + term.expr * term.coefficient;
    for (const ScaledTerm& term : sum.terms)
      if (term.expr.isBinary()) expr = expr + term.expr * term.coefficient;
    return expr + sum.constant;
  }

  Context& context_;
  bool overflowed_ = false;
};

}  // namespace

AffineExpr simplifyAffineExpr(AffineExpr expr) {
  bool isShiftedVariable =
      expr.kind() == NodeKind::Add && !expr.lhs().isBinary() && expr.rhs().isConstant();
  return !expr.isBinary() || isShiftedVariable ? expr
                                               : AffineNormalizer(expr.context()).normalize(expr);
}

}  // namespace minir
