// An op whose only result is the buffer of a global. All references to one global are one buffer.
#pragma once

#include "ir/operation.h"

namespace minir {

class GlobalReference {
 public:
  static constexpr unsigned kSlot = 15;
  virtual ~GlobalReference() = default;

  virtual SymbolRefAttr global(Operation& op) const = 0;
};

}  // namespace minir
