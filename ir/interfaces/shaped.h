// How the shape of a memref or tensor follows from the op that gives it.
#pragma once

#include <optional>
#include <vector>

#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

/// An op that can say, from its operands, how long a dynamic dimension of its result is.
///
///   %t = tensor.empty(%n) : tensor<4x?xf32>          dimension 1 is %n
///   %u = tensor.insert %x into %t[%i, %j] : ...      is shaped like %t
class SizedResult {
 public:
  static constexpr unsigned kSlot = 17;
  virtual ~SizedResult() = default;

  /// An operand that has the same shape as that result at run time; or null.
  virtual Value* shapedLike(Operation&, unsigned /*result*/) const { return nullptr; }
  /// The size of the only result in a dimension that its type leaves open.
  virtual std::optional<MixedIndex> dynamicSize(Operation&, unsigned /*dim*/) const { return {}; }
};

/// Each list has an entry for each dimension of the whole.
struct Slice {
  MixedList offsets;
  MixedList sizes;
  MixedList strides;

  /// Whether the two certainly select the same elements.
  bool operator==(const Slice&) const = default;
};

/// An op that takes, or replaces, a regular part of a memref or tensor.
///
///   %part = memref.subview %whole[%i, 2] [1, 4] [1, 3] : memref<8x16xf32> to memref<4xf32, ...>
///
/// Element k of the part, in each dimension, is element `offset + k * stride` of the whole. The
/// part's type may leave out dimensions of size 1, as it does the first one here.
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
  virtual SmallVector<bool> droppedDims(Operation& op) const = 0;
};

/// For each dimension of the collapsed type, the dimensions of the expanded type that make it up.
/// There are no groups if the collapsed type has rank 0.
using Reassociation = std::vector<std::vector<unsigned>>;

/// An op that splits dimensions of its first operand, or merges neighbouring ones. The elements
/// keep their row-major order.
///
///   tensor<6x5xf32>  <-- collapse | expand -->  tensor<2x3x5xf32>       groups [[0, 1], [2]]
class Reshape {
 public:
  static constexpr unsigned kSlot = 13;
  virtual ~Reshape() = default;

  virtual bool isExpanding(Operation& op) const = 0;
  virtual Reassociation groups(Operation& op) const = 0;
  /// For an expansion, the size of each dimension of the result; otherwise empty.
  virtual MixedList outputSizes(Operation& op) const = 0;
};

}  // namespace minir
