// The integers of a function as linear terms over its parameters, and its conditions as formulas
// over those terms. What is not linear gets a variable of its own, with a definition:
//
//   %m = arith.minsi %n, %c32          m    where m <= n, m <= 32, and (m >= n or m >= 32)
//   scf.for %i = %c1 to %m step %c4    1 + 4k    where k >= 0 and 1 + 4k < m
//   %x = memref.load %A[%i]            x    which is opaque: it may be anything
//
// This is written apart from the analyses on which transforms rely, so that a fault there cannot
// excuse the code that it has broken. Only the solver of integer sets is shared.
#pragma once

#include <optional>
#include <vector>

#include "analysis/execution/comparison/parameters.h"
#include "analysis/sets/linear_expr.h"
#include "ir/applied_map.h"
#include "ir/constants.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/id_map.h"

namespace minir::execution {

/// Each of the terms is 0 or more.
using Conjunction = std::vector<LinearExpr>;
/// At least one of the conjunctions holds.
using Clause = std::vector<Conjunction>;
/// All of the clauses hold.
using Formula = std::vector<Clause>;

Clause negationOf(const Conjunction& conjunction);

class Terms {
 public:
  /// The first variables are the parameters of `function`. `callOf` has the call of each other
  /// function that has just one, through which its arguments are known.
  Terms(Operation& function, Span<Parameter> parameters, OpMap<Operation*> callOf);

  LinearExpr of(Value* value);
  LinearExpr of(MixedIndex index) { return index.value ? of(index.value) : index.number; }
  std::vector<LinearExpr> of(AffineMap map, ValueRange operands);
  LinearExpr sizeOf(Value* shaped, unsigned dim);
  /// That an `i1` has this value.
  Clause holds(Value* condition, bool truth);
  /// How many iterations of one of an op's loops have gone before; its definition holds the range.
  LinearExpr counterOf(Operation& loop, unsigned index);
  /// Something that may be true or false.
  Clause unknownCondition() { return {{opaque()}}; }
  /// Null if it is called from several places, or from outside.
  Operation* callOf(Operation& function) const { return callOf_.lookup(&function); }

  /// Adds the definitions of all variables that the formula mentions, and renumbers those that are
  /// not parameters without gaps. Returns whether none is opaque.
  bool close(Formula& formula, unsigned& numVariables) const;

 private:
  struct Unknown {
    Formula definition;
    bool isOpaque = false;
  };
  struct LoopTerms {
    LinearExpr counter, variable;
  };

  LinearExpr opaque() {
    return define([](const LinearExpr&) { return Formula(); }, true);
  }
  LinearExpr define(FunctionRef<Formula(const LinearExpr&)> definition, bool isOpaque = false);
  LinearExpr compute(Value* value);
  LinearExpr ofArgument(Value* argument);
  LinearExpr ofScalarOp(Operation& op);
  LinearExpr ofExpr(AffineExpr expr, Span<LinearExpr> operands, unsigned numDims);
  LinearExpr floorOf(const LinearExpr& dividend, int64_t divisor);
  LinearExpr extremeOf(Span<LinearExpr> terms, bool isLargest);
  LinearExpr choose(const Clause& condition, const LinearExpr& a, const Clause& negation,
                    const LinearExpr& b);
  LoopTerms loopTerms(Operation& loop, unsigned index);
  Clause expand(Value* condition, bool truth, unsigned& opsLeft);
  Clause compare(Operation& comparison, bool truth);
  Clause relate(Operation& comparison, bool truth);
  bool mayWrap(Value* value, unsigned depth);
  std::optional<LinearExpr> parameterOf(Value* argument, int dim) const;

  Operation& function_;
  Span<Parameter> parameters_;
  OpMap<Operation*> callOf_;
  std::vector<Unknown> unknowns_;
  ValueMap<LinearExpr> terms_;
  ValueMap<std::vector<std::optional<LinearExpr>>> sizes_;
  OpMap<std::vector<std::optional<LoopTerms>>> loops_;
  ValueMap<bool> mayWrap_;
  unsigned depth_ = 0;  // Of the recursion, which has a limit; past it, values are opaque.
};

}  // namespace minir::execution
