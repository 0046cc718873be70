// An op whose only result is a new buffer.
#pragma once

#include "ir/operation.h"

namespace minir {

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

}  // namespace minir
