// A symbol that can be called. Its body is its first region, which is empty if it is only declared;
// it returns the operands of the terminators there that have no successors.
#pragma once

#include <string_view>

#include "ir/operation.h"

namespace minir {

class FunctionLike {
 public:
  static constexpr unsigned kSlot = 6;
  virtual ~FunctionLike() = default;

  virtual FunctionType functionType(Operation& op) const = 0;
  /// The caller keeps the body and the calls in step.
  virtual void setFunctionType(Operation& op, FunctionType type) const = 0;
  /// Null where there are none.
  virtual DictionaryAttr argumentAttrs(Operation&, unsigned /*index*/) const { return {}; }
};

}  // namespace minir
