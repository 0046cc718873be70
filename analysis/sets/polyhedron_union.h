// Unions of polyhedra over the same dimensions, and their differences.
//
//   written = { 0 <= x < 8, x even } or { 0 <= x < 8, x odd }
//   written.contains({ 0 <= x < 8 })    =>    Yes
//
// The first `numDimensions` variables of each piece are the dimensions; any others are existential.
#pragma once

#include <vector>

#include "analysis/sets/polyhedron.h"

namespace minir {

class PolyhedronUnion {
 public:
  /// The empty set.
  explicit PolyhedronUnion(unsigned numDimensions = 0) : numDimensions_(numDimensions) {}
  PolyhedronUnion(unsigned numDimensions, Span<Polyhedron> pieces);

  unsigned numDimensions() const { return numDimensions_; }
  /// They may overlap.
  Span<Polyhedron> pieces() const { return pieces_; }

  void add(Span<Polyhedron> pieces);

  Answer isEmpty(const Budget& budget = {}) const { return negate(sample(budget).exists); }
  /// A point of the first piece that is known to have one.
  Polyhedron::Sample sample(const Budget& budget = {}) const;
  /// The least and the greatest value of an expression of the dimensions.
  Interval range(const LinearExpr& expr, const Budget& budget = {}) const;
  /// Each bound that a piece has in terms of `parameters`, moved outward until it holds in all.
  LinearBounds boundsOf(Variable variable, Span<Variable> parameters,
                        const Budget& budget = {}) const;

  /// The points that are not in `other`. What cannot be subtracted exactly stays, in pieces that
  /// are marked inexact.
  PolyhedronUnion subtract(const PolyhedronUnion& other, const Budget& budget = {}) const;
  /// Whether every point of `other` is in this set.
  Answer contains(const PolyhedronUnion& other, const Budget& budget = {}) const {
    return other.subtract(*this, budget).isEmpty(budget);
  }

 private:
  void addDifference(Polyhedron piece, const Polyhedron& removed, const Budget& budget);

  unsigned numDimensions_;
  std::vector<Polyhedron> pieces_;
};

}  // namespace minir
