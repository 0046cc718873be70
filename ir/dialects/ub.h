// Values that stand for "nothing yet". They may be passed on, stored and overwritten, but no result
// may depend on them.
#pragma once

#include <string_view>

#include "ir/builder.h"
#include "ir/op_registry.h"

namespace minir {

struct PoisonOp : OpHandle {
  static constexpr std::string_view kName = "ub.poison";
  static PoisonOp create(Builder& builder, Type type);
};

struct UndefOp : OpHandle {
  static constexpr std::string_view kName = "llvm.mlir.undef";
};

void registerUndefinedValues(OpRegistry& registry);

}  // namespace minir
