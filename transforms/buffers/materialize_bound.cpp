#include "transforms/buffers/materialize_bound.h"

#include <algorithm>

#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/shapes.h"

namespace minir {

Value* materializeComputedBound(Builder& builder, const Bound& bound) {
  MapBuilder maps(builder.context());
  std::vector<AffineExpr> inputs = mapToVector(bound.operands, [&](Quantity term) {
    Value* value = term.value;
    if (term.dim) value = materialize(builder, getMixedSize(builder, value, *term.dim));
    return isValidSymbol(value) ? maps.symbol(value) : maps.dim(value);
  });
  AppliedMap applied = maps.build(mapToVector(
      bound.map.results(), [&](AffineExpr result) { return substitute(result, inputs); }));

  // `affine.min` and `affine.max` take any index, such as the variable of an `scf.for`, but an
  // `affine.apply` does not.
  bool isAffine = std::ranges::all_of(applied.dims(), [](Value* dim) { return isValidDim(dim); });
  if (isAffine || (applied.map.numResults() == 1 && !applied.map.result(0).isBinary()))
    return bound.isMax ? createMax(builder, applied) : createMin(builder, applied);
  return bound.isMax ? AffineMaxOp::create(builder, applied)->result()
                     : AffineMinOp::create(builder, applied)->result();
}

}  // namespace minir
