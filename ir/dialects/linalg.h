// Loop nests as single ops. The interface `Structured` treats all four alike, and says more.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/builder.h"
#include "ir/interfaces/structured.h"

namespace minir {

struct StructuredHandle : OpHandle {
  ValueRange inputs() const { return op->segment(0); }
  ValueRange outputs() const { return op->segment(1); }
  Block& body() const { return op->region().front(); }
};

struct GenericOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.generic";
  enum : unsigned { kIndexingMaps, kIteratorTypes };
};

struct FillOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.fill";
};

struct LinalgCopyOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.copy";
};

/// Adds the product of two matrices to a third.
struct MatmulOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.matmul";
  enum : unsigned { kIndexingMaps };
};

struct LinalgYieldOp : OpHandle {
  static constexpr std::string_view kName = "linalg.yield";
};

/// The present index of one loop of the structured op that it is directly in.
struct LinalgIndexOp : OpHandle {
  static constexpr std::string_view kName = "linalg.index";
  enum : unsigned { kLoop };
  int64_t loop() const { return op->property(kLoop).as<IntegerAttr>().value(); }
};

}  // namespace minir
