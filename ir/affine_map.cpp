#include "ir/affine_map.h"

#include <algorithm>

#include "ir/containers/small_vector.h"
#include "ir/context.h"

namespace minir {

AffineMap AffineMap::get(Context& context, unsigned numDims, unsigned numSymbols,
                         Span<AffineExpr> results) {
  return AffineMap(context.intern({.kind = NodeKind::AffineMap,
                                   .numbers = {int64_t{numDims}, int64_t{numSymbols}},
                                   .exprs = results}));
}

AffineMap AffineMap::getConstant(Context& context, int64_t value) {
  return get(context, 0, 0, {affineConstant(context, value)});
}

AffineMap AffineMap::getIdentity(Context& context, unsigned numDims) {
  SmallVector<AffineExpr> dims(numDims);
  for (unsigned dim = 0; dim < numDims; ++dim) dims[dim] = affineDim(context, dim);
  return get(context, numDims, 0, dims);
}

AffineMap AffineMap::withResults(Span<AffineExpr> results) const {
  return get(context(), numDims(), numSymbols(), results);
}

bool AffineMap::isIdentity() const {
  if (numResults() != numDims()) return false;
  for (unsigned dim = 0; dim < numDims(); ++dim)
    if (result(dim).kind() != NodeKind::Dim || result(dim).position() != dim) return false;
  return true;
}

bool AffineMap::isProjectedPermutation() const {
  if (numSymbols() > 0) return false;
  SmallVector<bool> isUsed(numDims());
  for (AffineExpr expr : results()) {
    if (expr.kind() != NodeKind::Dim || isUsed[expr.position()]) return false;
    isUsed[expr.position()] = true;
  }
  return true;
}

bool AffineMap::isPermutation() const {
  return numResults() == numDims() && isProjectedPermutation();
}

std::optional<int64_t> AffineMap::singleConstant() const {
  if (numResults() != 1 || !result(0).isConstant()) return std::nullopt;
  return result(0).value();
}

IntegerSet IntegerSet::get(Context& context, unsigned numDims, unsigned numSymbols,
                           Span<AffineExpr> constraints, Span<int64_t> equalities) {
  SmallVector<int64_t> numbers(equalities.size() + 2, numSymbols);
  numbers[0] = numDims;
  std::ranges::copy(equalities, numbers.begin() + 2);
  return IntegerSet(
      context.intern({.kind = NodeKind::IntegerSet, .numbers = numbers, .exprs = constraints}));
}

AffineMap IntegerSet::asMap() const {
  return AffineMap::get(context(), numDims(), numSymbols(), constraints());
}

IntegerSet IntegerSet::withMap(AffineMap constraints) const {
  return get(context(), constraints.numDims(), constraints.numSymbols(), constraints.results(),
             equalities());
}

}  // namespace minir
