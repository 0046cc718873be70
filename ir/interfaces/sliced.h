// An op that takes, or replaces, a regular part of a memref or tensor.
//
//   %part = memref.subview %whole[%i, 2] [1, 4] [1, 3] : memref<8x16xf32> to memref<4xf32, ...>
//
// Element k of the part, in each dimension, is element `offset + k * stride` of the whole. The
// part's type may leave out dimensions of size 1, as it does the first one here.
#pragma once

#include <vector>

#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

/// Each list has an entry for each dimension of the whole.
struct Slice {
  std::vector<MixedIndex> offsets;
  std::vector<MixedIndex> sizes;
  std::vector<MixedIndex> strides;

  /// Whether the two certainly select the same elements.
  bool operator==(const Slice&) const = default;
};

class Sliced {
 public:
  static constexpr unsigned kSlot = 12;
  virtual ~Sliced() = default;

  /// The operand that the slice selects from.
  virtual Value* whole(Operation& op) const = 0;
  /// The result that is taken, or the operand that is inserted.
  virtual Value* part(Operation& op) const = 0;
  virtual Slice slice(Operation& op) const = 0;
  /// For each dimension of the whole, whether the part leaves it out.
  virtual std::vector<bool> droppedDims(Operation& op) const = 0;
};

}  // namespace minir
