// Affine maps and integer sets, the two attributes that are made of affine expressions.
//
//   affine_map<(d0)[s0] -> (d0 + 1, s0)>       affine_set<(d0)[s0] : (s0 - d0 >= 0, d0 mod 2 == 0)>
//
// An op applies one to its operands: first one for each dimension, then one for each symbol.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/affine_expr.h"
#include "ir/interned.h"

namespace minir {

struct AffineMap : HandleOf<Attr, NodeKind::AffineMap> {
  using HandleOf::HandleOf;
  static AffineMap get(Context& context, unsigned numDims, unsigned numSymbols,
                       Span<AffineExpr> results);
  /// `() -> (value)`
  static AffineMap getConstant(Context& context, int64_t value);
  /// `(d0, d1, ...) -> (d0, d1, ...)`
  static AffineMap getIdentity(Context& context, unsigned numDims);

  unsigned numDims() const { return static_cast<unsigned>(numberParts()[0]); }
  unsigned numSymbols() const { return static_cast<unsigned>(numberParts()[1]); }
  unsigned numInputs() const { return numDims() + numSymbols(); }
  Span<AffineExpr> results() const { return exprParts(); }
  unsigned numResults() const { return static_cast<unsigned>(results().size()); }
  AffineExpr result(unsigned index) const { return results()[index]; }

  /// The same inputs, with other results.
  AffineMap withResults(Span<AffineExpr> results) const;
  bool isIdentity() const;
  /// Whether the results are distinct dimensions; all of them, for a permutation.
  bool isProjectedPermutation() const;
  bool isPermutation() const;
  /// The value of a map whose only result is a constant.
  std::optional<int64_t> singleConstant() const;
};

/// The points at which every constraint is `>= 0` or, for an equality, `== 0`.
struct IntegerSet : HandleOf<Attr, NodeKind::IntegerSet> {
  using HandleOf::HandleOf;
  /// `equalities` has a 1 or a 0 for each constraint.
  static IntegerSet get(Context& context, unsigned numDims, unsigned numSymbols,
                        Span<AffineExpr> constraints, Span<int64_t> equalities);

  unsigned numDims() const { return static_cast<unsigned>(numberParts()[0]); }
  unsigned numSymbols() const { return static_cast<unsigned>(numberParts()[1]); }
  unsigned numInputs() const { return numDims() + numSymbols(); }
  Span<AffineExpr> constraints() const { return exprParts(); }
  Span<int64_t> equalities() const { return numberParts().dropFront(2); }
  bool isEquality(unsigned index) const { return equalities()[index] != 0; }

  /// The constraints as the results of a map, and back, so that what rewrites maps serves sets too.
  AffineMap asMap() const;
  IntegerSet withMap(AffineMap constraints) const;
};

}  // namespace minir
