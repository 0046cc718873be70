// Projection of a Polyhedron, and the bounds that are read off a projection.
//
//   { 0 <= i < n, x = 2i + 1 }  onto n, x   =>   { 1 <= x < 2n, x - 1 = 2 * ((x - 1) floordiv 2) }
//
// Variables are eliminated one by one. Where a coefficient other than 1 would make that inexact,
// a division of the variables that stay takes it over: 3x >= y becomes x >= y ceildiv 3.

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "analysis/sets/constraint_rows.h"

namespace minir {
namespace {

bool involvesAny(const LinearExpr& expr, const std::vector<bool>& variables) {
  return std::ranges::any_of(expr.terms(),
                             [&](LinearExpr::Term term) { return variables[term.variable]; });
}

/// Whether the coefficient of `pivot` fails to divide that of one of `variables`.
bool leavesRemainder(ConstraintRows::Row row, Variable pivot, const std::vector<bool>& variables) {
  for (Variable variable = 0; variable < variables.size(); ++variable)
    if (variables[variable] && row[variable] % row[pivot] != 0) return true;
  return false;
}

/// The greatest value of `expr` in `set`, given one that it takes and one that it never exceeds.
int64_t bisectMaximum(const Polyhedron& set, const LinearExpr& expr, int64_t taken, int64_t most,
                      const Budget& budget) {
  // The limit itself is nearly always taken, so it is tried first.
  for (int64_t guess = most; taken < most; guess = std::midpoint(most, taken)) {
    Polyhedron above = set;
    above.addLessEqual(guess, expr);
    Answer isEmpty = above.isEmpty(budget);
    if (isEmpty == Answer::Unknown) break;
    if (isEmpty == Answer::Yes)
      most = guess - 1;
    else
      taken = guess;
  }
  return most;
}

}  // namespace

// Marks the variables that are neither in `kept` nor divisions of those.
std::vector<bool> Polyhedron::variablesOutside(Span<Variable> kept) const {
  std::vector<bool> outside(numVariables(), true);
  for (Variable variable : kept) outside[variable] = false;
  for (const Division& known : divisions_)
    if (!involvesAny(known.dividend, outside)) outside[known.variable] = false;
  return outside;
}

void Polyhedron::eliminate(std::vector<bool> doomed, bool addDivisions, const Budget& budget) {
  std::erase_if(divisions_, [&](const Division& known) {
    return doomed[known.variable] || involvesAny(known.dividend, doomed);
  });
  while (!isObviouslyEmpty()) {
    if (!budget.spend(rows().work())) {
      // The whole space is a shadow too, though no exact one.
      rows_ = std::make_shared<ConstraintRows>(numVariables());
      return markInexact();
    }
    std::optional<ConstraintRows::Pivot> pivot = rows().choosePivot(doomed);
    if (!pivot) return;
    if (!pivot->isExact) {
      if (pivot->equality) {
        // Going on without a smaller coefficient could go round in circles between two equalities.
        bool shrinks = leavesRemainder(rows()[*pivot->equality], pivot->variable, doomed);
        ownRows().reduceEquality(*pivot, doomed);
        if (shrinks) continue;
      }
      if (!addDivisions || !divideThrough(pivot->variable, doomed)) markInexact();
    }
    ConstraintRows taken = ownRows().take(pivot->variable);
    if (!ownRows().addShadow(taken, pivot->variable, ConstraintRows::Shadow::Real, budget))
      markInexact();
  }
}

// Rewrites rows so that `variable` can be eliminated exactly. Returns whether that succeeded.
bool Polyhedron::divideThrough(Variable variable, std::vector<bool>& doomed) {
  struct Scaled {
    int64_t factor, lower, upper;  // lower <= factor * variable + rest <= upper
    LinearExpr rest;
  };
  std::vector<Scaled> scaled;
  for (size_t index = rows().size(); index-- > 0;) {
    ConstraintRows::Row row = rows()[index];
    if (std::abs(row[variable]) <= 1) continue;
    LinearExpr rest = rows().form(row) - LinearExpr::of(variable, row[variable]);
    if (involvesAny(rest, doomed)) continue;
    scaled.push_back(row[variable] > 0 ? Scaled{row[variable], row.lower, row.upper, rest}
                                       : Scaled{-row[variable], -row.upper, -row.lower, -rest});
    if (!row.isEquality()) ownRows().erase(index);
  }
  LinearExpr self = LinearExpr::of(variable);
  for (const auto& [factor, lower, upper, rest] : scaled) {
    if (lower != -ConstraintRows::kUnlimited && lower != upper)
      addLessEqual(ceilDiv(lower - rest, factor), self);
    if (upper != ConstraintRows::kUnlimited)
      add({floorDiv(upper - rest, factor) - self, lower == upper});
  }
  doomed.resize(numVariables(), false);
  std::vector<bool> only(numVariables());
  only[variable] = true;
  std::optional<ConstraintRows::Pivot> pivot = rows().choosePivot(only);
  return !pivot || pivot->isExact;
}

Polyhedron Polyhedron::project(Span<Variable> kept, const Budget& budget) const {
  Polyhedron result = *this;
  result.eliminate(variablesOutside(kept), /*addDivisions=*/true, budget);
  return result;
}

// The set over `terms`, their divisions, and a new last variable that equals `expr`.
Polyhedron Polyhedron::shadowOf(const LinearExpr& expr, Span<Variable> terms,
                                const Budget& budget) const {
  std::vector<bool> doomed = variablesOutside(terms);
  doomed.push_back(false);
  Polyhedron shadow = *this;
  shadow.addEqual(LinearExpr::of(shadow.addVariable()), expr);
  shadow.eliminate(std::move(doomed), /*addDivisions=*/false, budget);
  return shadow;
}

Interval Polyhedron::range(const LinearExpr& expr, const Budget& budget) const {
  if (budget.isSpent()) return {};
  Polyhedron shadow = shadowOf(expr, {}, budget);
  if (shadow.isObviouslyEmpty()) return {1, 0};
  Interval result;
  if (shadow.rows().size() != 0) {
    ConstraintRows::Row row = shadow.rows()[0];
    if (row.hasLower()) result.lower = row.lower;
    if (row.hasUpper()) result.upper = row.upper;
  }
  if (shadow.isExact()) return result;

  Sample some = sample(budget);
  if (some.exists == Answer::No) return {1, 0};
  if (some.exists == Answer::Unknown || (-expr.evaluate(some.point)).overflowed()) return result;
  int64_t taken = *expr.evaluate(some.point).get();
  if (result.lower) result.lower = -bisectMaximum(*this, -expr, -taken, -*result.lower, budget);
  if (result.upper) result.upper = bisectMaximum(*this, expr, taken, *result.upper, budget);
  return result;
}

// Removes the rows that involve `variable`, and returns them as bounds, less those that follow
// from the others where `known` holds.
LinearBounds Polyhedron::takeBounds(Variable variable, const Polyhedron& known,
                                    const Budget& budget) {
  if (isObviouslyEmpty()) return {{{1}}, {{0}}};
  ConstraintRows taken = ownRows().take(variable);
  LinearBounds bounds;
  for (size_t index = 0; index < taken.size(); ++index) {
    ConstraintRows::Row row = taken[index];
    int64_t sign = row[variable] > 0 ? 1 : -1;
    LinearExpr rest = taken.form(row) - LinearExpr::of(variable, row[variable]);
    auto bound = [&](int64_t limit) {
      return LinearBound{(limit - rest) * sign, row[variable] * sign};
    };
    if (row.hasLower()) (sign > 0 ? bounds.lower : bounds.upper).push_back(bound(row.lower));
    if (row.hasUpper()) (sign > 0 ? bounds.upper : bounds.lower).push_back(bound(row.upper));
  }
  for (auto [side, sign] : {std::pair(&bounds.lower, 1), std::pair(&bounds.upper, -1)}) {
    // Simple bounds first: of two that are as good, the later one is dropped.
    std::ranges::stable_sort(*side, {}, [](const LinearBound& bound) {
      return std::pair(bound.divisor, bound.numerator.terms().size());
    });
    for (size_t index = side->size(); index-- > 0 && side->size() > 1 && !budget.isSpent();) {
      LinearBound bound = std::move((*side)[index]);
      side->erase(side->begin() + index);
      Polyhedron others = known;
      others.addBounds(variable, bounds);
      if (!others.implies({bound.excessOf(variable) * sign}, budget))
        side->insert(side->begin() + index, std::move(bound));
    }
  }
  return bounds;
}

LinearBounds Polyhedron::boundsOf(const LinearExpr& expr, Span<Variable> terms,
                                  const Budget& budget) const {
  if (budget.isSpent()) return {};
  Polyhedron shadow = shadowOf(expr, terms, budget);
  return shadow.takeBounds(numVariables(), shadow, budget);
}

std::optional<std::vector<LinearBounds>> Polyhedron::scan(Span<Variable> order,
                                                          Span<Variable> parameters,
                                                          const Polyhedron& known,
                                                          const Budget& budget) const {
  if (budget.isSpent()) return std::nullopt;
  // What the loops so far enforce. Only that may make a bound redundant: the set's own condition
  // on the parameters is tested nowhere.
  Polyhedron enforced(numVariables());
  enforced.intersect(known, identity(std::min(numVariables(), known.numVariables())));
  for (const Division& each : divisions_)
    enforced.ownRows().add(each.dividend - LinearExpr::of(each.variable, each.divisor), 0,
                           each.divisor - 1);
  std::vector<LinearBounds> loops;
  std::vector<Variable> outer = toVector(parameters);
  for (Variable variable : order) {
    std::vector<bool> doomed = variablesOutside(outer);
    doomed[variable] = false;
    Polyhedron shadow = *this;
    shadow.eliminate(std::move(doomed), /*addDivisions=*/false, budget);
    loops.push_back(shadow.takeBounds(variable, enforced, budget));
    if (loops.back().lower.empty() || loops.back().upper.empty()) return std::nullopt;
    enforced.addBounds(variable, loops.back());
    outer.push_back(variable);
  }
  auto isEnforced = [&](const LinearConstraint& each) { return enforced.implies(each, budget); };
  if (!isExact() || !std::ranges::all_of(constraints(), isEnforced)) return std::nullopt;
  return loops;
}

}  // namespace minir
