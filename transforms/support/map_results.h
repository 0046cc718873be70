// Taking the results of an affine map one at a time.
//
//   (d0)[s0] -> (d0 + 4, s0)(%i)[%n]      has      (d0) -> (d0 + 4)(%i)   and   ()[s0] -> (s0)[%n]
#pragma once

#include <vector>

#include "ir/dialects/affine_compose.h"

namespace minir {

/// One result of `applied` as a map of its own, with only the operands that it uses.
inline AppliedMap resultAlone(const AppliedMap& applied, AffineExpr result) {
  return canonicalizeMapAndOperands({applied.map.withResults({result}), applied.operands});
}

/// The value of each result, as `createApply` gives it.
inline std::vector<Value*> createApplies(Builder& builder, const AppliedMap& applied) {
  return mapToVector(applied.map.results(), [&](AffineExpr result) {
    return createApply(builder, resultAlone(applied, result));
  });
}

}  // namespace minir
