// The integer points that satisfy a conjunction of linear constraints: the one engine behind
// dependences, value bounds, footprints and new loop bounds.
//
//   Polyhedron triangle(3);                                  // n, i, j
//   triangle.addLessEqual(0, j), triangle.addLessEqual(j, i), triangle.addLess(i, n);
//   triangle.addEqual(triangle.mod(j, 2), 1);                // Brings a fourth variable, j / 2.
//   triangle.sample()                                        // n = 2, i = 1, j = 1
//   triangle.boundsOf(j, {nVariable})                        // 1 <= j <= n - 1
//
// Variables keep their numbers through every operation, projection included. Dimensions, symbols
// and existential variables differ only in the questions asked about them.
//
// A constraint that overflows is dropped and the set marked inexact: it then holds too many
// points. So "empty" and every bound stay true, and "not empty" becomes "unknown". The same holds
// when the work runs out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/sets/linear_expr.h"

namespace minir {

class ConstraintRows;

/// The answer to a question about integer sets. `Unknown` follows an overflow or too much work.
enum class Answer { No, Yes, Unknown };

constexpr Answer negate(Answer answer) {
  return answer == Answer::Unknown ? answer : answer == Answer::Yes ? Answer::No : Answer::Yes;
}

/// An account of work, counted in coefficients visited so that answers never depend on a clock.
/// Questions about integer sets can take exponential time, so each draws on a budget: a new one
/// unless it is given one. A plan gives the same to all its questions. Copies share the account.
class Budget {
 public:
  /// A few tenths of a second.
  static constexpr int64_t kOnePlan = 400'000'000;
  /// The reason to give for a refusal once the budget is spent.
  static constexpr std::string_view kReason =
      "the analysis of these bounds and subscripts has reached its limit of work";

  Budget() : Budget(kOnePlan) {}
  explicit Budget(int64_t work) : left_(std::make_shared<int64_t>(work)) {}

  /// Returns whether the work was covered.
  bool spend(size_t work) const { return (*left_ -= static_cast<int64_t>(work)) >= 0; }
  int64_t left() const { return *left_; }
  bool isSpent() const { return *left_ < 0; }
  /// For a pass, which calls this for each op that it asks about: adds enough for any ordinary
  /// plan. So one hard op may take a whole budget, but a thousand of them do not take one each.
  void topUp() const {
    if (*left_ < kOnePlan) *left_ = std::max<int64_t>(*left_, 0) + kOnePlan / 200;
  }

 private:
  std::shared_ptr<int64_t> left_;
};

/// `expr == 0` or `expr >= 0`.
struct LinearConstraint {
  LinearExpr expr;
  bool isEquality = false;
  friend bool operator==(const LinearConstraint&, const LinearConstraint&) = default;
};

/// The integers from `lower` to `upper`, both included. A missing end is unbounded or unknown.
struct Interval {
  std::optional<int64_t> lower, upper;

  std::optional<int64_t> asConstant() const { return lower == upper ? lower : std::nullopt; }
  bool isEmpty() const { return lower && upper && *lower > *upper; }
  friend bool operator==(const Interval&, const Interval&) = default;
};

/// The smallest interval that holds both.
Interval hull(const Interval& a, const Interval& b);

/// `numerator / divisor`, rounded up in a lower bound and down in an upper one. The divisor is
/// positive.
struct LinearBound {
  LinearExpr numerator;
  int64_t divisor = 1;

  /// How far `variable` is beyond the bound, times the divisor.
  LinearExpr excessOf(Variable variable) const {
    return LinearExpr::of(variable, divisor) - numerator;
  }
  /// Whether the two differ by a constant.
  bool isParallelTo(const LinearBound& other) const {
    return divisor == other.divisor && numerator.terms() == other.numerator.terms();
  }
  friend bool operator==(const LinearBound&, const LinearBound&) = default;
};

/// `max(lower) <= x <= min(upper)`, both ends included. An empty list is no bound.
struct LinearBounds {
  std::vector<LinearBound> lower, upper;
};

/// Copies are cheap: they share their constraints until one of them changes.
class Polyhedron {
 public:
  /// A variable that is a function of earlier ones: `variable = dividend floordiv divisor`.
  struct Division {
    Variable variable = 0;
    LinearExpr dividend;
    int64_t divisor = 1;
    friend bool operator==(const Division&, const Division&) = default;
  };

  struct Sample {
    Answer exists = Answer::Unknown;
    /// If one exists, a value for each variable.
    std::vector<int64_t> point;
  };

  /// All points with that many coordinates.
  explicit Polyhedron(unsigned numVariables = 0);

  unsigned numVariables() const;
  /// The constraints in normal form, those that define divisions included.
  std::vector<LinearConstraint> constraints() const;
  /// The definition of `variable`, or null if it is no division.
  const Division* division(Variable variable) const;
  /// False if the set may hold more points than it should.
  bool isExact() const;

  // Building.

  Variable addVariable();
  void add(const LinearConstraint& constraint);
  void addEqual(const LinearExpr& a, const LinearExpr& b);
  void addLessEqual(const LinearExpr& a, const LinearExpr& b);
  void addLess(const LinearExpr& a, const LinearExpr& b);
  void addBounds(Variable variable, const LinearBounds& bounds);
  /// Records that a constraint was left out because it could not be expressed.
  void markInexact();

  /// These add a division variable, unless it exists or is not needed. `divisor` is positive.
  LinearExpr floorDiv(const LinearExpr& dividend, int64_t divisor);
  LinearExpr ceilDiv(const LinearExpr& dividend, int64_t divisor);
  LinearExpr mod(const LinearExpr& dividend, int64_t divisor);

  /// Adds the constraints of `other`, with `images[v]` in place of its variable `v`. Variables
  /// beyond `images` become new ones. Returns the images of all, for `LinearExpr::substitute`.
  std::vector<LinearExpr> intersect(const Polyhedron& other, std::vector<LinearExpr> images);
  /// The images that leave the first `count` variables as they are.
  static std::vector<LinearExpr> identity(unsigned count);

  // Questions.

  /// Exact over the integers.
  Answer isEmpty(const Budget& budget = {}) const { return negate(sample(budget).exists); }
  /// Whether adding constraints has already shown the set to be empty. Costs nothing.
  bool isObviouslyEmpty() const;
  /// The range of each variable, if the set is not empty and is written as just those.
  std::optional<SmallVector<Interval>> asBox() const;
  /// A point of the set, near zero.
  Sample sample(const Budget& budget = {}) const;
  /// Whether every point is known to satisfy `constraint`.
  bool implies(const LinearConstraint& constraint, const Budget& budget = {}) const;

  /// The least and the greatest value of `expr`, exact unless the work runs out. The interval is
  /// empty if the set is.
  Interval range(const LinearExpr& expr, const Budget& budget = {}) const;

  /// Bounds that `expr` obeys at every point, in terms of the variables `terms` and of divisions
  /// of those. None of them follows from the others. An empty set gives 1 <= expr <= 0.
  LinearBounds boundsOf(const LinearExpr& expr, Span<Variable> terms,
                        const Budget& budget = {}) const;

  /// Bounds for a nest of loops with step 1 over the variables `order`, outermost first, that
  /// visits exactly the points of this set. Each is in terms of `parameters`, of outer loops and
  /// of divisions of those. `known`, over the same variables, is what holds around the nest.
  /// Nothing if a loop has no bound, or if the set needs more than bounds (a stride, say).
  std::optional<std::vector<LinearBounds>> scan(Span<Variable> order, Span<Variable> parameters,
                                                const Polyhedron& known,
                                                const Budget& budget = {}) const;

  /// The values that the variables `kept` take. The result constrains only those and divisions of
  /// them, which it adds to express strides. Where that is not enough, it is inexact.
  Polyhedron project(Span<Variable> kept, const Budget& budget = {}) const;

  /// Drops each constraint that follows from the others.
  void removeRedundant(const Budget& budget = {});

  /// Whether the two are written alike.
  friend bool operator==(const Polyhedron& a, const Polyhedron& b);

 private:
  const ConstraintRows& rows() const;
  ConstraintRows& ownRows();
  Polyhedron shadowOf(const LinearExpr& expr, Span<Variable> terms, const Budget& budget) const;
  std::vector<bool> variablesOutside(Span<Variable> kept) const;
  void eliminate(std::vector<bool> doomed, bool addDivisions, const Budget& budget);
  bool divideThrough(Variable variable, std::vector<bool>& doomed);
  LinearBounds takeBounds(Variable variable, const Polyhedron& known, const Budget& budget);

  /// Null while there are no variables and no constraints.
  std::shared_ptr<ConstraintRows> rows_;
  std::vector<Division> divisions_;
};

}  // namespace minir
