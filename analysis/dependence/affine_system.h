// The bridge between the IR and integer sets: constraints whose variables stand for SSA values.
//
//   %k = affine.apply (d0) -> (d0 floordiv 4)(%i)     exprOf(%k) is q, with 0 <= i - 4q <= 3
//   %x = memref.load %indices[%i]                     exprOf(%x) is a variable of its own
//   %A[%i * symbol(%n)]                               so is the product, which is not linear
//
// `toMap` goes the other way, so that bounds found in a set become those of new loops.
//
// An affine map that overflows gives poison, so it counts as exact arithmetic. An `arith` op
// without `nsw` wraps around. Its result is a variable of its own, unless index_range.h shows that
// it fits.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "analysis/sets/polyhedron.h"
#include "ir/constants.h"
#include "ir/dialects/affine.h"

namespace minir {

class AffineSystem {
 public:
  struct Binding {
    Variable variable = 0;
    Value* value = nullptr;
    /// Whether the constraints do not say which values it takes, as for the result of a load.
    bool isOpaque = false;
    friend bool operator==(const Binding&, const Binding&) = default;
  };

  /// A product of two variables or a division by one. Equal terms share a variable, about which
  /// nothing else is known.
  struct SemiAffineTerm {
    Variable variable = 0;
    NodeKind kind = NodeKind::Mul;
    LinearExpr lhs, rhs;
    friend bool operator==(const SemiAffineTerm&, const SemiAffineTerm&) = default;
  };

  /// The constraints that always hold. Callers may add variables and constraints of their own.
  Polyhedron set;

  Span<Binding> bindings() const { return bindings_; }
  Span<SemiAffineTerm> semiAffineTerms() const { return terms_; }
  std::optional<Variable> variableOf(const Value* value) const;
  /// What `variable` stands for, if that is a value or a term; else null.
  const Binding* bindingOf(Variable variable) const;
  const SemiAffineTerm* termOf(Variable variable) const;
  /// Makes `variable` stand for `value`, in place of any other: a new loop's variable, say.
  void bind(Variable variable, Value* value);

  // From the IR.

  /// Sees through constants, `affine.apply`, minima and maxima, and `arith` that cannot wrap.
  LinearExpr exprOf(MixedIndex index) { return recover(index, 0); }
  /// The same for a subscript of `access`, of which more is known because it is in bounds.
  LinearExpr subscriptOf(Value* index, Operation& access);
  /// The results of `map` on `operands`.
  std::vector<LinearExpr> flatten(AffineMap map, ValueRange operands) {
    return flatten(map, operands, 0);
  }
  /// `kind` is one of `Add` to `CeilDiv`.
  LinearExpr binary(NodeKind kind, LinearExpr lhs, const LinearExpr& rhs);
  /// The least of `exprs` or, with `isMax`, the greatest.
  LinearExpr extremum(Span<LinearExpr> exprs, bool isMax);
  /// Requires at least one of `alternatives` to hold.
  void addChoice(std::vector<LinearConstraint> alternatives);

  /// Requires `expr` to be 0. Where it has the form `rows * stride + rest`, and `rest` is less than
  /// a stride away from 0, both `rows` and `rest` have to be 0, which is linear (delinearize.cpp).
  void addZero(const LinearExpr& expr);

  /// Adds the variables and constraints of `other`. A value for which `isShared` holds has one
  /// variable for both systems; any other gets a new one, which is bound to nothing. Returns what
  /// each variable of `other` became, for `LinearExpr::substitute`.
  std::vector<LinearExpr> intersect(const AffineSystem& other, FunctionRef<bool(Value*)> isShared);
  /// Adds only the variables of those values, and the divisions and terms that are made of them.
  void addParametersOf(const AffineSystem& other, FunctionRef<bool(Value*)> isShared);

  // Questions that take the choices into account.

  bool hasChoices() const { return !choices_.empty(); }
  /// The points of the system, as sets without choices.
  std::vector<Polyhedron> pieces(const Budget& budget = {}) const;
  Polyhedron::Sample sample(const Budget& budget = {}) const;
  Interval range(const LinearExpr& expr, const Budget& budget = {}) const;

  // Whether a point of the system is one that the program can reach.

  /// Whether a constraint involves a semi-affine term, so that the set has points that are not.
  bool constrainsTerms() const;
  /// Gives each product that no constraint involves its true value.
  void completePoint(std::vector<int64_t>& point) const;
  /// Whether the variable stands for the result of an `arith` op that may wrap around.
  bool mayWrap(Variable variable) const;
  /// Keeps the points at which no such op wraps.
  void assumeNoWrap();
  /// The result of such an op, if `point` does not give it its exact value; else null.
  Value* findWrapped(Span<int64_t> point) const;

  // Back to the IR.

  /// A map with these results, to be used at `place`. Nothing if a variable stands for no value,
  /// or for one that is not a valid operand of a map there.
  std::optional<AppliedMap> toMap(Span<LinearExpr> results, const Operation& place) const;
  /// The same for the bounds of an `affine.for`, whose upper bound is excluded.
  std::optional<AppliedMap> toLowerBound(const LinearBounds& bounds, const Operation& place) const;
  std::optional<AppliedMap> toUpperBound(const LinearBounds& bounds, const Operation& place) const;

  /// Whether the two are written alike.
  friend bool operator==(const AffineSystem& a, const AffineSystem& b);

 private:
  struct Wrapping {
    Variable variable = 0;
    Value* value = nullptr;
    LinearExpr exact;
  };

  LinearExpr recover(MixedIndex index, unsigned depth);
  LinearExpr recoverExactly(Value* value, Span<Operation*> exactOps);
  LinearExpr ringResult(Operation& op, LinearExpr lhs, const LinearExpr& rhs);
  std::optional<LinearExpr> recoverArithmetic(Operation& op, unsigned depth);
  std::vector<LinearExpr> flatten(AffineMap map, ValueRange operands, unsigned depth);
  LinearExpr flatten(AffineExpr expr, unsigned numDims, ValueRange operands, unsigned depth);
  std::optional<LinearExpr> importVariable(const AffineSystem& other, Variable variable,
                                           Span<LinearExpr> images,
                                           FunctionRef<bool(Value*)> isShared);

  SmallVector<Binding> bindings_;
  std::vector<SemiAffineTerm> terms_;
  /// Values that were seen through, and what they equal.
  std::vector<std::pair<Value*, LinearExpr>> recovered_;
  std::vector<std::vector<LinearConstraint>> choices_;
  std::vector<Wrapping> wrappings_;
};

}  // namespace minir
