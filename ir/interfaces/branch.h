// A terminator that passes control, and some of its operands, to another block of its region.
#pragma once

#include "ir/operation.h"

namespace minir {

class Branch {
 public:
  static constexpr unsigned kSlot = 1;
  virtual ~Branch() = default;

  /// The operands that become the arguments of that successor.
  virtual UseRange successorOperands(Operation& op, unsigned successor) const = 0;
  virtual void setSuccessorOperands(Operation& op, unsigned successor, ValueRange values) const = 0;
};

}  // namespace minir
