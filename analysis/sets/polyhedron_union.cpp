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
/// Each bound of a union is checked against all pieces, so only the first few are tried.
constexpr size_t kMostUnionBounds = 12;

}  // namespace

PolyhedronUnion::PolyhedronUnion(unsigned numDimensions, Span<Polyhedron> pieces)
    : numDimensions_(numDimensions) {
  add(pieces);
}

void PolyhedronUnion::add(Span<Polyhedron> pieces) {
  for (const Polyhedron& piece : pieces) {
    assert(piece.numVariables() >= numDimensions_);
    if (!piece.isObviouslyEmpty()) pieces_.push_back(piece);
  }
}

Polyhedron::Sample PolyhedronUnion::sample(const Budget& budget) const {
  Polyhedron::Sample result{Answer::No};
  for (const Polyhedron& piece : pieces_) {
    if (Polyhedron::Sample found = piece.sample(budget); found.exists != Answer::No) result = found;
    if (result.exists == Answer::Yes) break;
  }
  return result;
}

Interval PolyhedronUnion::range(const LinearExpr& expr, const Budget& budget) const {
  Interval result{1, 0};
  for (const Polyhedron& piece : pieces_) result = hull(result, piece.range(expr, budget));
  return result;
}

LinearBounds PolyhedronUnion::boundsOf(Variable variable, Span<Variable> parameters,
                                       const Budget& budget) const {
  if (pieces_.empty()) return {{{1}}, {{0}}};
  LinearExpr subject = LinearExpr::of(variable);
  if (pieces_.size() == 1) return pieces_.front().boundsOf(subject, parameters, budget);
  LinearBounds result;
  std::vector<LinearBound> tried;
  auto tryBound = [&](const LinearBound& bound) {
    auto isParallel = [&](const LinearBound& other) { return bound.isParallelTo(other); };
    if (std::ranges::any_of(tried, isParallel)) return;
    tried.push_back(bound);
    Interval excess = range(bound.excessOf(variable), budget);
    if (excess.lower) result.lower.push_back({bound.numerator + *excess.lower, bound.divisor});
    if (excess.upper) result.upper.push_back({bound.numerator + *excess.upper, bound.divisor});
  };
  for (const Polyhedron& piece : pieces_) {
    if (tried.size() >= kMostUnionBounds) break;
    LinearBounds own = piece.boundsOf(subject, parameters, budget);
    std::ranges::for_each(own.lower, tryBound);
    std::ranges::for_each(own.upper, tryBound);
  }
  if (result.lower.empty() || result.upper.empty()) tryBound({0});
  return result;
}

// A point outside `removed` breaks its first constraint, or keeps that and breaks the second, ...
// That needs the existential variables of `removed` to be divisions, which have only one value.
void PolyhedronUnion::addDifference(Polyhedron piece, const Polyhedron& removed,
                                    const Budget& budget) {
  std::vector<LinearExpr> images = Polyhedron::identity(numDimensions_);
  Polyhedron overlap = piece;
  overlap.intersect(removed, images);
  if (overlap.isEmpty(budget) == Answer::Yes) return add({piece});
  if (!removed.isExact() || budget.isSpent()) {
    piece.markInexact();
    return add({piece});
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
      if (outside.isEmpty(budget) == Answer::Yes) continue;
      add({outside});
      piece.addLessEqual(0, expr * sign);
    }
  }
}

PolyhedronUnion PolyhedronUnion::subtract(const PolyhedronUnion& other,
                                          const Budget& budget) const {
  std::vector<Variable> dimensions(numDimensions_);
  std::iota(dimensions.begin(), dimensions.end(), 0);
  PolyhedronUnion rest = *this;
  size_t work = 0;
  for (const Polyhedron& theirs : other.pieces_) {
    for (const Polyhedron& piece : rest.pieces_)
      work += piece.numVariables() * piece.numVariables();
    if (rest.pieces_.empty() || work > kMostSubtractionWork || budget.isSpent()) {
      for (Polyhedron& piece : rest.pieces_) piece.markInexact();
      break;
    }
    Polyhedron removed = theirs.project(dimensions, budget);
    for (Polyhedron& piece : std::exchange(rest.pieces_, {}))
      rest.addDifference(std::move(piece), removed, budget);
  }
  return rest;
}

}  // namespace minir
