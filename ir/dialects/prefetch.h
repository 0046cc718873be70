// Hints that an element will be needed soon. They change no result, and the element need not exist.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/dialects/affine.h"
#include "ir/op_registry.h"

namespace minir {

/// The part that `memref.prefetch` and `affine.prefetch` share.
struct PrefetchHandle : OpHandle {
  enum : unsigned { kIsWrite, kLocalityHint, kIsDataCache, kMap };
  Value* buffer() const { return op->operand(0); }
  bool isWrite() const { return op->property(kIsWrite).as<IntegerAttr>().value() != 0; }
  /// From 0, for an element that is used once, to 3.
  int64_t locality() const { return op->property(kLocalityHint).as<IntegerAttr>().value(); }
  bool isDataCache() const { return op->property(kIsDataCache).as<IntegerAttr>().value() != 0; }
  /// For `memref.prefetch`, its indices under the identity.
  AppliedMap subscripts() const;
};

struct PrefetchOp : PrefetchHandle {
  static constexpr std::string_view kName = "memref.prefetch";
  /// With the hints of `like`.
  static PrefetchOp create(Builder& builder, PrefetchHandle like, ValueRange indices);
};

struct AffinePrefetchOp : PrefetchHandle {
  static constexpr std::string_view kName = "affine.prefetch";
};

void registerPrefetchOps(OpRegistry& registry);

}  // namespace minir
