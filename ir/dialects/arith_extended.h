// The integer ops that also give what does not fit: the first result wraps as that of `arith.addi`
// or `arith.muli` does, and the second is the carry, or the high half of the product.
#pragma once

#include <string_view>

#include "ir/op_registry.h"
#include "ir/operation.h"

namespace minir {

struct AddUIExtendedOp : OpHandle {
  static constexpr std::string_view kName = "arith.addui_extended";
};

struct MulSIExtendedOp : OpHandle {
  static constexpr std::string_view kName = "arith.mulsi_extended";
};

struct MulUIExtendedOp : OpHandle {
  static constexpr std::string_view kName = "arith.mului_extended";
};

void registerExtendedArithmetic(OpRegistry& registry);

}  // namespace minir
