// Ops that move a block of elements between a memref or tensor and the lanes of a vector.
//
//   vector.load %A[%i, %j] : memref<8x8xf32>, vector<4xf32>        lane k is %A[%i, %j + k]
//   vector.transfer_read %A[%i, %j], %pad                          lane [k, l] is %A[%i + l, %j],
//       {permutation_map = affine_map<(d0, d1) -> (0, d0)>}        or %pad if that is past the end
//       : memref<8x8xf32>, vector<2x4xf32>
//
// None of them is an `AffineAccess` or an `IndexedAccess`, which promise to touch one element. So
// code that knows nothing of vectors cannot mistake the first lane for the whole access.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "ir/constants.h"
#include "ir/containers/small_vector.h"
#include "ir/interfaces/accesses.h"
#include "ir/operation.h"

namespace minir {

/// Which element belongs to each lane.
struct Lanes {
  /// One dimension of the vector.
  struct Axis {
    int64_t size = 1;
    /// The dimension of the memref or tensor that it runs along; nothing if it repeats an element.
    std::optional<unsigned> dim;
    /// Whether lanes past the end of that dimension are left out. If not, to have any is undefined.
    bool isClipped = false;

    bool operator==(const Axis&) const = default;
  };

  /// The memref or tensor, and the element of the first lane. With a null map, the operands are
  /// the subscripts themselves.
  Subscripted start;
  /// The result that is read, or the operand that is written.
  Value* vector = nullptr;
  bool isWrite = false;
  /// Where the elements are themselves vectors, their own dimensions come last and have no axis.
  SmallVector<Axis, 2> axes;
  /// Null, or a vector of `i1` that is false for the lanes to leave out: see `maskAxes`.
  Value* mask = nullptr;
  /// What a read puts in the lanes that it leaves out: an element, or a vector like its result.
  Value* padding = nullptr;
  /// False if the axes do not describe the op: its vector is scalable, or it takes the bits of the
  /// elements for another type.
  bool isRegular = true;

  /// The axis for each dimension of the mask, which is laid out like the memory and not the vector.
  SmallVector<unsigned> maskAxes() const {
    SmallVector<unsigned> order;
    for (unsigned axis = 0; axis < axes.size(); ++axis)
      if (axes[axis].dim) order.push_back(axis);
    std::ranges::sort(order, {}, [&](unsigned axis) { return *axes[axis].dim; });
    return order;
  }
  /// Whether each lane has an element.
  bool isFull() const { return !mask && std::ranges::none_of(axes, &Axis::isClipped); }
  /// Whether the two are full, and written alike but for their memref or tensor.
  bool isLike(const Lanes& other) const {
    return isFull() && other.isFull() && isRegular && vector->type() == other.vector->type() &&
           axes == other.axes && start.map == other.start.map &&
           start.operands == other.start.operands;
  }
};

class VectorAccess {
 public:
  static constexpr unsigned kSlot = 19;
  virtual ~VectorAccess() = default;

  virtual Lanes lanes(Operation& op) const = 0;
  /// If its mask is true for some leading lanes in each dimension and for no others: how many.
  virtual std::optional<MixedList> maskSizes(Operation& op) const = 0;

  /// For an op whose start has a map.
  void setAffineStart(Operation& op, Value* buffer, AffineMap map, ValueRange operands) const {
    Subscripted old = lanes(op).start;
    op.replaceOperands(old.bufferOperand + 1, old.operands.size(), toVector(operands));
    op.setOperand(old.bufferOperand, buffer);
    op.setAttr("map", map);
  }
};

}  // namespace minir
