// Ops that reach single elements through subscripts, which are affine maps or plain values.
#pragma once

#include <string_view>

#include "ir/affine_map.h"
#include "ir/operation.h"

namespace minir {

/// `buffer[map(operands)]`
struct Subscripted {
  Value* buffer = nullptr;
  AffineMap map;
  ValueRange operands;         ///< A view of the op's operands, which follow the buffer.
  unsigned bufferOperand = 0;  ///< The buffer's position among them.
};

/// An op that subscripts buffers with affine maps. A load or store has one such access; a DMA has
/// three: source, destination and tag. This is all that is needed to read or rewrite any of them:
///
///   for (unsigned i = 0; i < accessor->numAccesses(); ++i)
///     if (Subscripted access = accessor->access(op, i); access.buffer == old)
///       accessor->setAccess(op, i, replacement, shifted(access.map), access.operands);
class AffineAccess {
 public:
  static constexpr unsigned kSlot = 11;
  virtual ~AffineAccess() = default;

  /// An op with one access touches just that element, unless it is a DMA's tag.
  virtual unsigned numAccesses() const { return 1; }
  virtual Subscripted access(Operation& op, unsigned index) const = 0;
  /// The name of the attribute that holds the map.
  virtual std::string_view mapName(unsigned index) const = 0;

  void setAccess(Operation& op, unsigned index, Value* buffer, AffineMap map,
                 ValueRange operands) const {
    Subscripted old = access(op, index);
    op.replaceOperands(old.bufferOperand + 1, old.operands.size(), toVector(operands));
    op.setOperand(old.bufferOperand, buffer);
    op.setAttr(mapName(index), map);
  }
};

/// An op that reads or writes one element of a memref or tensor, with an operand for each
/// subscript.
class IndexedAccess {
 public:
  static constexpr unsigned kSlot = 16;
  virtual ~IndexedAccess() = default;

  /// The memref or tensor.
  virtual Value* accessed(Operation& op) const = 0;
  virtual ValueRange indices(Operation& op) const = 0;
  /// Null for a read, whose result is the element.
  virtual Value* storedValue(Operation& op) const = 0;
};

}  // namespace minir
