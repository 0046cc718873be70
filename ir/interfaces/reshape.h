// An op that splits dimensions of its first operand, or merges neighbouring ones. The elements keep
// their row-major order.
//
//   tensor<6x5xf32>  <-- collapse | expand -->  tensor<2x3x5xf32>       groups [[0, 1], [2]]
#pragma once

#include <vector>

#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

/// For each dimension of the collapsed type, the dimensions of the expanded type that make it up.
/// There are no groups if the collapsed type has rank 0.
using Reassociation = std::vector<std::vector<unsigned>>;

class Reshape {
 public:
  static constexpr unsigned kSlot = 13;
  virtual ~Reshape() = default;

  virtual bool isExpanding(Operation& op) const = 0;
  virtual Reassociation groups(Operation& op) const = 0;
  /// For an expansion, the size of each dimension of the result; otherwise empty.
  virtual std::vector<MixedIndex> outputSizes(Operation& op) const = 0;
};

}  // namespace minir
