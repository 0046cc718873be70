// An op that is undefined for some operands, and can tell when its own are safe: a division by the
// constant 4, say. Ops that are always safe have the trait `NeverTraps` instead.
#pragma once

#include "ir/operation.h"

namespace minir {

class MayTrap {
 public:
  static constexpr unsigned kSlot = 4;
  virtual ~MayTrap() = default;

  /// Whether the op, the ops in its regions apart, is defined and ends wherever it is placed.
  virtual bool isAlwaysDefined(Operation& op) const = 0;
};

}  // namespace minir
