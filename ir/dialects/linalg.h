// Loop nests as single ops. The interface `Structured` treats all four alike, and says more.
// Each `create` gives the op a result for each output that is a tensor.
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
  enum Slot : unsigned { kIndexingMaps, kIteratorTypes };
  /// The body has its arguments and no ops.
  static GenericOp create(Builder& builder, ValueRange inputs, ValueRange outputs,
                          Span<AffineMap> indexingMaps, Span<IteratorType> iteratorTypes);
};

struct FillOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.fill";
  static FillOp create(Builder& builder, Value* value, Value* output);
};

struct LinalgCopyOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.copy";
  static LinalgCopyOp create(Builder& builder, Value* input, Value* output);
};

/// Adds the product of two matrices to a third.
struct MatmulOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.matmul";
  enum Slot : unsigned { kIndexingMaps };
  static MatmulOp create(Builder& builder, Value* left, Value* right, Value* output);
};

struct LinalgYieldOp : OpHandle {
  static constexpr std::string_view kName = "linalg.yield";
  static LinalgYieldOp create(Builder& builder, ValueRange values);
};

/// The present index of one loop of the structured op that it is directly in.
struct LinalgIndexOp : OpHandle {
  static constexpr std::string_view kName = "linalg.index";
  enum Slot : unsigned { kLoop };
  static LinalgIndexOp create(Builder& builder, unsigned loop);
  int64_t loop() const { return op->property(kLoop).as<IntegerAttr>().value(); }
};

}  // namespace minir
