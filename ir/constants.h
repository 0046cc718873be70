// Recognising constants, and indices that may be either a constant or a value.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/context.h"
#include "ir/operation.h"

namespace minir {

/// Null unless an `AssumedConstants` says what it equals.
Attr assumedValue(const Value* value);

/// The attribute that `value` is known to equal because a constant op defines it; or null. Inside
/// `foldAssuming`, also the one that it is assumed to equal.
inline Attr constantValue(const Value* value) {
  Operation* op = value->definingOp();
  return op && op->has(Trait::Constant) ? op->property(0) : assumedValue(value);
}

/// The same for an integer or index, sign-extended.
inline std::optional<int64_t> constantInteger(const Value* value) {
  auto integer = constantValue(value).as<IntegerAttr>();
  return integer ? std::optional(integer.value()) : std::nullopt;
}

/// An offset, size, stride or bound: a number written in the op, or one of its operands.
struct MixedIndex {
  MixedIndex() = default;
  MixedIndex(std::integral auto number) : number(number) {}
  MixedIndex(Value* value) : value(value) {}

  /// The number, or that of the constant op which defines the value.
  std::optional<int64_t> constant() const { return value ? constantInteger(value) : number; }
  /// Whether the two are certainly equal.
  bool operator==(const MixedIndex& other) const {
    return constant() ? constant() == other.constant() : value == other.value;
  }

  Value* value = nullptr;
  int64_t number = kDynamic;  ///< `kDynamic` if there is a value.
};
/// One for each dimension.
using MixedList = SmallVector<MixedIndex, 4>;

}  // namespace minir
