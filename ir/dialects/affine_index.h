// Between the subscripts of a row-major array and the position of an element in it.
#pragma once

#include <optional>
#include <string_view>

#include "ir/dialects/affine.h"
#include "ir/op_registry.h"

namespace minir {

/// Splits a position into subscripts. The first is not cut to its size, which may be left out.
struct DelinearizeIndexOp : OpHandle {
  static constexpr std::string_view kName = "affine.delinearize_index";
  enum : unsigned { kStaticBasis };
};

/// The reverse. With `disjoint`, each subscript is promised to be within its size.
struct LinearizeIndexOp : OpHandle {
  static constexpr std::string_view kName = "affine.linearize_index";
  enum : unsigned { kStaticBasis, kDisjoint };
};

/// For either op, a map that gives its results, and has the sizes that are values as its symbols.
std::optional<AppliedMap> indexMapOf(Operation& op);

void registerAffineIndexOps(OpRegistry& registry);

}  // namespace minir
