// An op that can say, from its operands, how long a dynamic dimension of its result is.
//
//   %t = tensor.empty(%n) : tensor<4x?xf32>          dimension 1 is %n
//   %u = tensor.insert %x into %t[%i, %j] : ...      is shaped like %t
#pragma once

#include <optional>

#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

class SizedResult {
 public:
  static constexpr unsigned kSlot = 17;
  virtual ~SizedResult() = default;

  /// An operand that has the same shape as that result at run time; or null.
  virtual Value* shapedLike(Operation&, unsigned /*result*/) const { return nullptr; }
  /// The size of the only result in a dimension that its type leaves open.
  virtual std::optional<MixedIndex> dynamicSize(Operation&, unsigned /*dim*/) const { return {}; }
};

}  // namespace minir
