// An op whose result is another way of looking at the buffer of an operand: a subview, cast or
// reshape.
#pragma once

#include "ir/operation.h"

namespace minir {

class ViewLike {
 public:
  static constexpr unsigned kSlot = 5;
  virtual ~ViewLike() = default;

  virtual Value* viewSource(Operation& op) const { return op.operand(0); }
};

}  // namespace minir
