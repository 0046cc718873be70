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
// points. So "empty" and every bound stay true, and "not empty" becomes "unknown".
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/sets/constraint_rows.h"
#include "analysis/sets/linear_expr.h"

namespace minir {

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

/// `numerator / divisor`, rounded up in a lower bound and down in an upper one. The divisor is
/// positive.
struct LinearBound {
  LinearExpr numerator;
  int64_t divisor = 1;
  friend bool operator==(const LinearBound&, const LinearBound&) = default;
};

/// `max(lower) <= x <= min(upper)`, both ends included. An empty list is no bound.
struct LinearBounds {
  std::vector<LinearBound> lower, upper;
};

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
  explicit Polyhedron(unsigned numVariables = 0) : rows_(numVariables) {}

  unsigned numVariables() const { return rows_.numVariables(); }
  /// The constraints in normal form, those that define divisions included.
  std::vector<LinearConstraint> constraints() const;
  /// The definition of `variable`, or null if it is no division.
  const Division* division(Variable variable) const;
  /// False if the set may hold more points than it should.
  bool isExact() const { return rows_.isExact(); }

  // Building.

  Variable addVariable() { return rows_.addVariable(); }
  void add(const LinearConstraint& constraint);
  void addEqual(const LinearExpr& a, const LinearExpr& b) { add({a - b, true}); }
  void addLessEqual(const LinearExpr& a, const LinearExpr& b) { add({b - a}); }
  void addLess(const LinearExpr& a, const LinearExpr& b) { add({b - a - 1}); }
  void addBounds(Variable variable, const LinearBounds& bounds);
  /// Records that a constraint was left out because it could not be expressed.
  void markInexact() { rows_.markInexact(); }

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
  Answer isEmpty() const;
  /// Whether adding constraints has already shown the set to be empty. Costs nothing.
  bool isObviouslyEmpty() const { return rows_.isContradictory(); }
  /// The range of each variable, if the set is not empty and is written as just those.
  std::optional<std::vector<Interval>> asBox() const;
  /// A point of the set, near zero.
  Sample sample() const;
  /// Whether every point is known to satisfy `constraint`.
  bool implies(const LinearConstraint& constraint) const;

  /// The least and the greatest value of `expr`, exact unless the work runs out. The interval is
  /// empty if the set is.
  Interval range(const LinearExpr& expr) const;

  /// Bounds that `expr` obeys at every point, in terms of the variables `terms` and of divisions
  /// of those. None of them follows from the others. An empty set gives 1 <= expr <= 0.
  LinearBounds boundsOf(const LinearExpr& expr, Span<Variable> terms) const;

  /// Bounds for a nest of loops with step 1 over the variables `order`, outermost first, that
  /// visits exactly the points of this set. Each is in terms of `parameters`, of outer loops and
  /// of divisions of those. `known`, over the same variables, is what holds around the nest.
  /// Nothing if a loop has no bound, or if the set needs more than bounds (a stride, say).
  std::optional<std::vector<LinearBounds>> scan(Span<Variable> order, Span<Variable> parameters,
                                                const Polyhedron& known) const;

  /// The values that the variables `kept` take. The result constrains only those and divisions of
  /// them, which it adds to express strides. Where that is not enough, it is inexact.
  Polyhedron project(Span<Variable> kept) const;

  /// Drops each constraint that follows from the others.
  void removeRedundant();

  /// Whether the two are written alike.
  friend bool operator==(const Polyhedron& a, const Polyhedron& b);

 private:
  std::vector<bool> variablesOutside(Span<Variable> kept) const;
  void eliminate(std::vector<bool> doomed, bool addDivisions);
  bool divideThrough(Variable variable, std::vector<bool>& doomed);
  LinearBounds takeBounds(Variable variable, const Polyhedron& known);

  ConstraintRows rows_;
  std::vector<Division> divisions_;
};

}  // namespace minir
