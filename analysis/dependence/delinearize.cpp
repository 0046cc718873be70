// Delinearization: reading one subscript with a run-time stride as two.
//
//   %A[%i * %n + %j]   with 0 <= j < n      is an access to row i and column j
//
// Two such accesses touch one element if (i - i') * n + (j - j') = 0, which is not linear. But the
// columns are less than a stride apart, so that holds only if i = i' and j = j'. The rows may have
// strides of their own, which gives three dimensions and more.
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dependence/affine_system.h"

namespace minir {
namespace {

/// For all the questions about one pair of subscripts.
constexpr int64_t kWorkOfDelinearizing = Budget::kOnePlan / 400;
constexpr unsigned kMostDelinearizedDimensions = 8;

/// `rows * stride + rest`
struct StridedSum {
  LinearExpr rows, rest;
};

/// Takes the multiples of `factor * stride` out of the products in `expr`.
StridedSum divideProducts(AffineSystem& system, const LinearExpr& expr, const LinearExpr& stride,
                          int64_t factor, unsigned depth = 0) {
  StridedSum sum{.rest = expr};
  for (auto [variable, coefficient] : expr.terms()) {
    const AffineSystem::SemiAffineTerm* found = system.termOf(variable);
    if (!found || found->kind != NodeKind::Mul || coefficient % factor != 0) continue;
    // A copy, since the system may gain terms below.
    AffineSystem::SemiAffineTerm product = *found;
    std::optional<LinearExpr> quotient;
    for (auto [one, other] :
         {std::pair(&product.rhs, &product.lhs), {&product.lhs, &product.rhs}}) {
      if (!quotient && *one == stride) quotient = *other;
      if (quotient || depth == kMostDelinearizedDimensions) continue;
      // i * (n * m) is (i * n) * m.
      if (StridedSum inner = divideProducts(system, *one, stride, 1, depth + 1); inner.rest == 0)
        quotient = system.binary(NodeKind::Mul, *other, inner.rows);
    }
    if (!quotient) continue;
    sum.rows.add(*quotient, coefficient / factor);
    sum.rest.addTerm(variable, -CheckedInt(coefficient));
  }
  return sum;
}

/// Moves whole strides from the rest to the rows, until the rest is less than a stride away from 0.
std::optional<StridedSum> withSmallRest(const Polyhedron& set, const StridedSum& sum,
                                        const LinearExpr& stride, const Budget& budget) {
  if (stride.terms().empty() || sum.rest.overflowed()) return std::nullopt;
  // In `(i + 1) * n + j` written as `i * n + n + j`, the `n` is a row; in `n - 1 - j` it is not.
  LinearExpr::Term leading = stride.terms().front();
  int64_t written = sum.rest.coefficient(leading.variable) / leading.coefficient;
  for (int64_t adjustment : {0, -1, 1}) {
    if (written == 0 && adjustment != 0) break;
    int64_t moved = (CheckedInt(written) + adjustment).orMax();
    LinearExpr rest = sum.rest - stride * moved;
    if (set.implies({stride - rest - 1}, budget) && set.implies({stride + rest - 1}, budget))
      return StridedSum{sum.rows + moved, rest};
  }
  return std::nullopt;
}

/// The factors of the products in `expr`, and those of products among them.
void gatherFactors(const AffineSystem& system, const LinearExpr& expr, int64_t scale,
                   std::vector<std::pair<LinearExpr, int64_t>>& factors, unsigned depth = 0) {
  for (auto [variable, coefficient] : expr.terms()) {
    const AffineSystem::SemiAffineTerm* term = system.termOf(variable);
    if (!term || term->kind != NodeKind::Mul || depth == 2) continue;
    int64_t multiple = depth == 0 ? std::abs(coefficient) : scale;
    for (const LinearExpr* side : {&term->rhs, &term->lhs}) {
      for (const auto& factor : {std::pair(*side, multiple), std::pair(*side, int64_t{1})})
        if (!contains(factors, factor)) factors.push_back(factor);
      gatherFactors(system, *side, multiple, factors, depth + 1);
    }
  }
}

void addZeroByStrides(AffineSystem& system, const LinearExpr& expr, const Budget& budget,
                      unsigned depth) {
  std::vector<std::pair<LinearExpr, int64_t>> strides;
  if (depth < kMostDelinearizedDimensions && !expr.overflowed())
    gatherFactors(system, expr, 1, strides);
  for (const auto& [stride, factor] : strides) {
    if (budget.isSpent()) break;
    StridedSum sum = divideProducts(system, expr, stride, factor);
    if (sum.rest == expr) continue;
    if (auto split = withSmallRest(system.set, sum, stride * factor, budget)) {
      addZeroByStrides(system, split->rest, budget, depth + 1);
      return addZeroByStrides(system, split->rows, budget, depth + 1);
    }
  }
  system.set.add({expr, /*isEquality=*/true});
}

}  // namespace

void AffineSystem::addZero(const LinearExpr& expr) {
  if (terms_.empty()) return set.add({expr, /*isEquality=*/true});
  addZeroByStrides(*this, expr, Budget(kWorkOfDelinearizing), 0);
}

}  // namespace minir
