#include "analysis/sets/polyhedron.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "analysis/sets/constraint_rows.h"

namespace minir {

Interval hull(const Interval& a, const Interval& b) {
  if (a.isEmpty() || b.isEmpty()) return a.isEmpty() ? b : a;
  Interval result;
  if (a.lower && b.lower) result.lower = std::min(*a.lower, *b.lower);
  if (a.upper && b.upper) result.upper = std::max(*a.upper, *b.upper);
  return result;
}

Polyhedron::Polyhedron(unsigned numVariables) {
  if (numVariables > 0) rows_ = std::make_shared<ConstraintRows>(numVariables);
}

const ConstraintRows& Polyhedron::rows() const {
  static const ConstraintRows kNoRows;
  return rows_ ? *rows_ : kNoRows;
}

ConstraintRows& Polyhedron::ownRows() {
  if (rows_.use_count() != 1) rows_ = std::make_shared<ConstraintRows>(rows());
  return *rows_;
}

unsigned Polyhedron::numVariables() const { return rows().numVariables(); }
bool Polyhedron::isExact() const { return rows().isExact(); }
bool Polyhedron::isObviouslyEmpty() const { return rows().isContradictory(); }
Variable Polyhedron::addVariable() { return ownRows().addVariable(); }
void Polyhedron::markInexact() { ownRows().markInexact(); }

std::vector<LinearConstraint> Polyhedron::constraints() const {
  if (isObviouslyEmpty()) return {{-1}};
  std::vector<LinearConstraint> result;
  for (size_t index = 0; index < rows().size(); ++index) {
    ConstraintRows::Row row = rows()[index];
    LinearExpr form = rows().form(row);
    if (row.hasLower()) result.push_back({form - row.lower, row.isEquality()});
    if (row.hasUpper() && !row.isEquality()) result.push_back({row.upper - form});
  }
  return result;
}

std::optional<SmallVector<Interval>> Polyhedron::asBox() const {
  if (isObviouslyEmpty() || !isExact()) return std::nullopt;
  SmallVector<Interval> box(numVariables());
  for (size_t index = 0; index < rows().size(); ++index) {
    ConstraintRows::Row row = rows()[index];
    Span<int64_t> form(row.coefficients, numVariables());
    auto one = std::ranges::find(form, 1);
    if (one == form.end() || std::ranges::count(form, 0) + 1 != std::ssize(form))
      return std::nullopt;
    if (row.hasLower()) box[one - form.begin()].lower = row.lower;
    if (row.hasUpper()) box[one - form.begin()].upper = row.upper;
  }
  return box;
}

const Polyhedron::Division* Polyhedron::division(Variable variable) const {
  auto found = std::ranges::find(divisions_, variable, &Division::variable);
  return found == divisions_.end() ? nullptr : &*found;
}

void Polyhedron::add(const LinearConstraint& constraint) {
  ownRows().add(constraint.expr, 0, constraint.isEquality ? 0 : ConstraintRows::kUnlimited);
}

void Polyhedron::addEqual(const LinearExpr& a, const LinearExpr& b) { ownRows().add(a - b, 0, 0); }

void Polyhedron::addLessEqual(const LinearExpr& a, const LinearExpr& b) {
  ownRows().add(b - a, 0, ConstraintRows::kUnlimited);
}

void Polyhedron::addLess(const LinearExpr& a, const LinearExpr& b) {
  ownRows().add(b - a, 1, ConstraintRows::kUnlimited);
}

void Polyhedron::addBounds(Variable variable, const LinearBounds& bounds) {
  for (const LinearBound& bound : bounds.lower)
    addLessEqual(bound.numerator, LinearExpr::of(variable, bound.divisor));
  for (const LinearBound& bound : bounds.upper)
    addLessEqual(LinearExpr::of(variable, bound.divisor), bound.numerator);
}

LinearExpr Polyhedron::floorDiv(const LinearExpr& dividend, int64_t divisor) {
  assert(divisor > 0);
  if (dividend.overflowed()) return dividend;
  // (8a + 2b + 5) floordiv 4  =>  2a + (b + 2) floordiv 2
  int64_t factor = divisor;
  for (LinearExpr::Term term : dividend.terms()) factor = std::gcd(factor, term.coefficient);
  LinearExpr whole, rest = minir::floorDiv(dividend.constant(), factor);
  for (auto [variable, coefficient] : dividend.terms()) {
    if (coefficient % divisor == 0)
      whole.addTerm(variable, coefficient / divisor);
    else
      rest.addTerm(variable, coefficient / factor);
  }
  divisor /= factor;
  if (divisor == 1) return whole + rest;

  for (const Division& known : divisions_)
    if (known.divisor == divisor && known.dividend == rest)
      return whole + LinearExpr::of(known.variable);
  Variable quotient = addVariable();
  ownRows().add(rest - LinearExpr::of(quotient, divisor), 0, divisor - 1);
  divisions_.push_back({quotient, std::move(rest), divisor});
  return whole + LinearExpr::of(quotient);
}

LinearExpr Polyhedron::ceilDiv(const LinearExpr& dividend, int64_t divisor) {
  return floorDiv(dividend + (divisor - 1), divisor);
}

LinearExpr Polyhedron::mod(const LinearExpr& dividend, int64_t divisor) {
  return dividend - floorDiv(dividend, divisor) * divisor;
}

std::vector<LinearExpr> Polyhedron::intersect(const Polyhedron& other,
                                              std::vector<LinearExpr> images) {
  for (Variable variable = images.size(); variable < other.numVariables(); ++variable) {
    const Division* known = other.division(variable);
    images.push_back(known ? floorDiv(known->dividend.substitute(images), known->divisor)
                           : LinearExpr::of(addVariable()));
  }
  for (size_t index = 0; index < other.rows().size(); ++index) {
    ConstraintRows::Row row = other.rows()[index];
    ownRows().add(other.rows().form(row).substitute(images), row.lower, row.upper);
  }
  if (other.isObviouslyEmpty()) add({-1});
  if (!other.isExact()) markInexact();
  return images;
}

std::vector<LinearExpr> Polyhedron::identity(unsigned count) {
  std::vector<LinearExpr> images;
  for (Variable variable = 0; variable < count; ++variable)
    images.push_back(LinearExpr::of(variable));
  return images;
}

Polyhedron::Sample Polyhedron::sample(const Budget& budget) const {
  if (isObviouslyEmpty()) return {Answer::No};
  Sample result;
  if (!budget.isSpent()) result.exists = ConstraintRows(rows()).solve(result.point, budget);
  return result;
}

bool Polyhedron::implies(const LinearConstraint& constraint, const Budget& budget) const {
  auto isNeverNegative = [&](const LinearExpr& expr) {
    if (!budget.spend(rows().work())) return false;
    ConstraintRows violations = rows();
    violations.add(expr, -ConstraintRows::kUnlimited, -1);
    std::vector<int64_t> point;
    return std::move(violations).solve(point, budget) == Answer::No;
  };
  return isNeverNegative(constraint.expr) &&
         (!constraint.isEquality || isNeverNegative(-constraint.expr));
}

void Polyhedron::removeRedundant(const Budget& budget) {
  if (isEmpty(budget) == Answer::Yes) return add({-1});
  // Erasing moves the last row, which has been looked at, into the gap.
  for (size_t index = rows().size(); index-- > 0;) {
    ConstraintRows::Row row = rows()[index];
    LinearExpr form = rows().form(row);
    ownRows().erase(index);
    if (row.hasLower() && implies({form - row.lower}, budget))
      row.lower = -ConstraintRows::kUnlimited;
    if (row.hasUpper() && implies({row.upper - form}, budget))
      row.upper = ConstraintRows::kUnlimited;
    ownRows().add(form, row.lower, row.upper);
  }
}

bool operator==(const Polyhedron& a, const Polyhedron& b) {
  return a.divisions_ == b.divisions_ && (a.rows_ == b.rows_ || a.rows() == b.rows());
}

}  // namespace minir
