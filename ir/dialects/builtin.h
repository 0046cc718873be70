// The ops that belong to no dialect in particular.
#pragma once

#include <string_view>

#include "ir/builder.h"

namespace minir {

/// Holds the symbols of a program, in one block that has no order and no terminator.
struct ModuleOp : OpHandle {
  static constexpr std::string_view kName = "builtin.module";
  enum : unsigned { kSymName, kSymVisibility };
  /// With an empty block.
  static ModuleOp create(Builder& builder);

  Block& body() const { return op->region().front(); }
};

/// Stands for a conversion between types that a later step will supply or remove.
struct UnrealizedCastOp : OpHandle {
  static constexpr std::string_view kName = "builtin.unrealized_conversion_cast";
};

}  // namespace minir
