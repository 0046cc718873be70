// Where a memref comes from: an allocation, a global, or another memref.
#pragma once

#include <cstdint>

#include "ir/operation.h"

namespace minir {

/// An op whose only result is a new buffer.
class Allocation {
 public:
  static constexpr unsigned kSlot = 8;
  virtual ~Allocation() = default;

  /// A stack buffer is released when the nearest `AllocationScope` ends; any other, by a dealloc.
  virtual bool isOnStack(Operation& op) const = 0;
  /// One for each `?` in the result's shape, if the op takes them as operands.
  virtual ValueRange dynamicSizes(Operation& op) const = 0;
  /// Whether the buffer starts with undefined contents, so that the op can be moved freely.
  virtual bool isUninitialised(Operation&) const { return true; }
};

/// An op whose only result is the buffer of a global. All references to one global are one buffer.
class GlobalReference {
 public:
  static constexpr unsigned kSlot = 15;
  virtual ~GlobalReference() = default;

  virtual SymbolRefAttr global(Operation& op) const = 0;
};

/// What the subscripts of a view mean in its source.
enum class ViewSubscripts : uint8_t {
  Same,     ///< The same element, as for a cast.
  Mapped,   ///< The element that the op's `Sliced` or `Reshape` interface gives.
  Unknown,  ///< Any part of the buffer behind the source, even one that the source leaves out.
};

/// An op whose first result is another way of looking at the buffer of an operand: a subview, cast
/// or reshape.
class ViewLike {
 public:
  static constexpr unsigned kSlot = 5;
  virtual ~ViewLike() = default;

  virtual Value* viewSource(Operation& op) const { return op.operand(0); }
  virtual ViewSubscripts subscripts(Operation&) const { return ViewSubscripts::Unknown; }
};

/// An op that asks about the shape of a memref, as `memref.dim` does, and keeps nothing that leads
/// to its elements. Any other op that takes a memref with no effect on it, such as one that gives
/// its address, lets the buffer escape.
class ShapeQuery {
 public:
  static constexpr unsigned kSlot = 25;
  virtual ~ShapeQuery() = default;
};

}  // namespace minir
