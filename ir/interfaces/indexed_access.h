// An op that reads or writes one element of a memref or tensor, with an operand for each subscript.
#pragma once

#include "ir/operation.h"

namespace minir {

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
