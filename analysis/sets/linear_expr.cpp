#include "analysis/sets/linear_expr.h"

#include <algorithm>
#include <limits>

namespace minir {

LinearExpr LinearExpr::of(Variable variable, int64_t coefficient) {
  LinearExpr result;
  result.addTerm(variable, coefficient);
  return result;
}

LinearExpr LinearExpr::undefined() {
  LinearExpr result;
  result.overflowed_ = true;
  return result;
}

int64_t LinearExpr::coefficient(Variable variable) const {
  auto term = std::ranges::find(terms_, variable, &Term::variable);
  return term == terms_.end() ? 0 : term->coefficient;
}

CheckedInt LinearExpr::evaluate(Span<int64_t> point) const {
  if (overflowed_) return CheckedInt(std::numeric_limits<int64_t>::max()) + 1;
  CheckedInt sum = constant_;
  for (Term term : terms_) sum += CheckedInt(term.coefficient) * point[term.variable];
  return sum;
}

LinearExpr LinearExpr::substitute(Span<LinearExpr> images) const {
  LinearExpr result = constant_;
  result.overflowed_ = overflowed_;
  for (Term term : terms_) result.add(images[term.variable], term.coefficient);
  return result;
}

LinearExpr& LinearExpr::add(const LinearExpr& other, int64_t factor) {
  if (&other == this) return add(LinearExpr(other), factor);
  overflowed_ |= other.overflowed_;
  constant_ = checked(CheckedInt(other.constant_) * factor + constant_);
  for (Term term : other.terms_) addTerm(term.variable, CheckedInt(term.coefficient) * factor);
  return *this;
}

LinearExpr& LinearExpr::addTerm(Variable variable, CheckedInt coefficient) {
  Term* term = terms_.end();
  while (term != terms_.begin() && term[-1].variable >= variable) --term;
  if (term != terms_.end() && term->variable == variable) {
    term->coefficient = checked(coefficient + term->coefficient);
    if (term->coefficient == 0) terms_.erase(term);
  } else if (int64_t value = checked(coefficient); value != 0) {
    terms_.insert(term, {variable, value});
  }
  return *this;
}

LinearExpr LinearExpr::plus(const LinearExpr& other, int64_t factor) const {
  LinearExpr result = *this;
  result.add(other, factor);
  return result;
}

// The most negative integer counts as an overflow, so that every number held can be negated.
int64_t LinearExpr::checked(CheckedInt value) {
  overflowed_ |= (-value).overflowed();
  return overflowed_ ? 0 : *value.get();
}

}  // namespace minir
