// Unions of polyhedra over the same dimensions, and their differences.
//
//   written = { 0 <= x < 8, x even } or { 0 <= x < 8, x odd }
//   written.contains({ 0 <= x < 8 })    =>    Yes
//
// The first `numDimensions` variables of each piece are the dimensions; any others are existential.
#pragma once

#include <optional>
#include <vector>

#include "analysis/sets/polyhedron.h"

namespace minir {

class PolyhedronUnion {
 public:
  /// The empty set.
  explicit PolyhedronUnion(unsigned numDimensions = 0) : numDimensions_(numDimensions) {}
  PolyhedronUnion(unsigned numDimensions, Polyhedron piece);

  unsigned numDimensions() const { return numDimensions_; }
  /// They may overlap.
  Span<Polyhedron> pieces() const { return pieces_; }

  void add(Polyhedron piece);
  void add(const PolyhedronUnion& other);

  Answer isEmpty() const;
  /// A point of the first piece that is known to have one.
  Polyhedron::Sample sample() const;
  /// The least and the greatest value of an expression of the dimensions.
  Interval range(const LinearExpr& expr) const;

  PolyhedronUnion intersect(const PolyhedronUnion& other) const;
  /// The points that are not in `other`. What cannot be subtracted exactly stays, in pieces that
  /// are marked inexact.
  PolyhedronUnion subtract(const PolyhedronUnion& other) const;
  /// Whether every point of `other` is in this set.
  Answer contains(const PolyhedronUnion& other) const { return other.subtract(*this).isEmpty(); }

 private:
  void addDifference(Polyhedron piece, const Polyhedron& removed);

  unsigned numDimensions_;
  std::vector<Polyhedron> pieces_;
};

/// The smallest interval that holds both.
Interval hull(const Interval& a, const Interval& b);

}  // namespace minir
