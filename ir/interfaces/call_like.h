// An op that calls a function by name, and has its results.
#pragma once

#include "ir/operation.h"

namespace minir {

class CallLike {
 public:
  static constexpr unsigned kSlot = 7;
  virtual ~CallLike() = default;

  virtual SymbolRefAttr callee(Operation& op) const = 0;
  virtual UseRange arguments(Operation& op) const { return op.uses(); }
};

}  // namespace minir
