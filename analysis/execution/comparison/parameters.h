// The numbers of an input that steer a run: each integer argument, and then each size that a type
// leaves open. The search for inputs chooses these one by one; elements are drawn at random.
//
//   func.func @f(%n: index, %A: memref<?x8x?xf32>, %k: i32)        %n, %k, %A's 0 and %A's 2
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/equivalence.h"

namespace minir::execution {

struct Parameter {
  bool isSize() const { return dim >= 0; }

  unsigned argument = 0;
  int dim = -1;
  NumberType type;
  /// Whether it reaches a loop bound, a subscript, a size or a call. Others may be anything.
  bool isSizeLike = true;
  std::optional<int64_t> given;  ///< By the user.
};

/// A value for each parameter.
using Point = std::vector<int64_t>;

/// The shape of an argument, with `kDynamic` where it is open. An unranked one gets the rank that
/// the user gave, or that it is cast to, or else 2.
std::vector<int64_t> openShapeOf(const Value* argument, const GivenInputs& given);
std::vector<Parameter> parametersOf(Operation& function, const GivenInputs& given);

}  // namespace minir::execution
