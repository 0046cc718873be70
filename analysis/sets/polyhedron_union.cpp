#include "analysis/sets/polyhedron_union.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace minir {
namespace {

/// Each subtraction can multiply the pieces and add variables to them. After this much work, in
/// variables squared, the rest stays.
constexpr size_t kMostSubtractionWork = 100'000;

}  // namespace

Interval hull(const Interval& a, const Interval& b) {
  if (a.isEmpty() || b.isEmpty()) return a.isEmpty() ? b : a;
  Interval result;
  if (a.lower && b.lower) result.lower = std::min(*a.lower, *b.lower);
  if (a.upper && b.upper) result.upper = std::max(*a.upper, *b.upper);
  return result;
}

PolyhedronUnion::PolyhedronUnion(unsigned numDimensions, Polyhedron piece)
    : numDimensions_(numDimensions) {
  add(std::move(piece));
}

void PolyhedronUnion::add(Polyhedron piece) {
  assert(piece.numVariables() >= numDimensions_);
  if (!piece.isObviouslyEmpty()) pieces_.push_back(std::move(piece));
}

void PolyhedronUnion::add(const PolyhedronUnion& other) { append(pieces_, other.pieces_); }

Polyhedron::Sample PolyhedronUnion::sample() const {
  Polyhedron::Sample result{Answer::No};
  for (const Polyhedron& piece : pieces_) {
    if (Polyhedron::Sample found = piece.sample(); found.exists != Answer::No) result = found;
    if (result.exists == Answer::Yes) break;
  }
  return result;
}

Answer PolyhedronUnion::isEmpty() const { return negate(sample().exists); }

Interval PolyhedronUnion::range(const LinearExpr& expr) const {
  Interval result{1, 0};
  for (const Polyhedron& piece : pieces_) result = hull(result, piece.range(expr));
  return result;
}

PolyhedronUnion PolyhedronUnion::intersect(const PolyhedronUnion& other) const {
  PolyhedronUnion result(numDimensions_);
  for (const Polyhedron& mine : pieces_) {
    for (const Polyhedron& theirs : other.pieces_) {
      Polyhedron both = mine;
      both.intersect(theirs, Polyhedron::identity(numDimensions_));
      result.add(std::move(both));
    }
  }
  return result;
}

// A point outside `removed` breaks its first constraint, or keeps that and breaks the second, ...
// That needs the existential variables of `removed` to be divisions, which have only one value.
void PolyhedronUnion::addDifference(Polyhedron piece, const Polyhedron& removed) {
  std::vector<LinearExpr> images = Polyhedron::identity(numDimensions_);
  Polyhedron overlap = piece;
  overlap.intersect(removed, images);
  if (overlap.isEmpty() == Answer::Yes) return add(std::move(piece));
  if (!removed.isExact()) {
    piece.markInexact();
    return add(std::move(piece));
  }
  for (Variable variable = numDimensions_; variable < removed.numVariables(); ++variable) {
    const Polyhedron::Division* known = removed.division(variable);
    images.push_back(known ? piece.floorDiv(known->dividend.substitute(images), known->divisor)
                           : LinearExpr());
  }
  for (const LinearConstraint& constraint : removed.constraints()) {
    LinearExpr expr = constraint.expr.substitute(images);
    for (int64_t sign : {1, -1}) {
      if (sign < 0 && !constraint.isEquality) break;
      Polyhedron outside = piece;
      outside.addLess(expr * sign, 0);
      if (outside.isEmpty() == Answer::Yes) continue;
      add(std::move(outside));
      piece.addLessEqual(0, expr * sign);
    }
  }
}

PolyhedronUnion PolyhedronUnion::subtract(const PolyhedronUnion& other) const {
  std::vector<Variable> dimensions(numDimensions_);
  std::iota(dimensions.begin(), dimensions.end(), 0);
  PolyhedronUnion rest = *this;
  size_t work = 0;
  for (const Polyhedron& theirs : other.pieces_) {
    for (const Polyhedron& piece : rest.pieces_)
      work += piece.numVariables() * piece.numVariables();
    if (rest.pieces_.empty() || work > kMostSubtractionWork) {
      for (Polyhedron& piece : rest.pieces_) piece.markInexact();
      break;
    }
    Polyhedron removed = theirs.project(dimensions);
    for (Polyhedron& piece : std::exchange(rest.pieces_, {}))
      rest.addDifference(std::move(piece), removed);
  }
  return rest;
}

}  // namespace minir
