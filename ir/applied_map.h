// An affine map together with the values that it is applied to.
//
//   affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n]        stands for the list  %i + 4, %n
#pragma once

#include <cstdint>
#include <vector>

#include "ir/affine_map.h"
#include "ir/operation.h"

namespace minir {

/// A map with its operands: one for each dimension, then one for each symbol.
struct AppliedMap {
  AffineMap map;
  std::vector<Value*> operands;

  /// `() -> (value)`
  static AppliedMap constant(Context& context, int64_t value) {
    return {AffineMap::getConstant(context, value), {}};
  }
  /// `(d0, d1, ...) -> (d0, d1, ...)`
  static AppliedMap ofDims(Context& context, ValueRange values) {
    return {AffineMap::getIdentity(context, values.size()), toVector(values)};
  }
  /// `()[s0] -> (s0)`
  static AppliedMap ofSymbol(Value* value) {
    Context& context = value->context();
    return {AffineMap::get(context, 0, 1, {affineSymbol(context, 0)}), {value}};
  }

  ValueRange dims() const { return ValueRange(operands).takeFront(map.numDims()); }
  ValueRange symbols() const { return ValueRange(operands).dropFront(map.numDims()); }
  bool operator==(const AppliedMap&) const = default;
};

}  // namespace minir
