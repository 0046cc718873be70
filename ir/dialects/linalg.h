// Loop nests as single ops. The interface `Structured` treats them all alike, and says more. Most
// named ops have no handle: they are rows in linalg/named_ops.cpp.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/builder.h"
#include "ir/interfaces/structured.h"

namespace minir {

struct StructuredHandle : OpHandle {
  ValueRange inputs() const { return op->as<Structured>()->inputs(*op); }
  ValueRange outputs() const { return op->as<Structured>()->outputs(*op); }
  Block& body() const { return op->region().front(); }
};

struct GenericOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.generic";
  enum : unsigned { kIndexingMaps, kIteratorTypes };
  /// It has a result for each tensor output. Its body has its arguments, and no ops yet.
  static GenericOp create(Builder& builder, ValueRange inputs, ValueRange outputs,
                          Span<AffineMap> maps, Span<IteratorType> iterators);
};

struct FillOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.fill";
  static FillOp create(Builder& builder, Value* value, Value* output);
};

struct LinalgCopyOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.copy";
};

/// Adds the product of two matrices to a third.
struct MatmulOp : StructuredHandle {
  static constexpr std::string_view kName = "linalg.matmul";
  enum : unsigned { kIndexingMaps };
};

/// Not `Structured`, since it takes several passes over its input; it is `Decomposable` into those.
struct SoftmaxOp : OpHandle {
  static constexpr std::string_view kName = "linalg.softmax";
  enum : unsigned { kDimension };
  Value* input() const { return op->operand(0); }
  Value* output() const { return op->operand(1); }
  int64_t dimension() const { return op->property(kDimension).as<IntegerAttr>().value(); }
};

struct LinalgYieldOp : OpHandle {
  static constexpr std::string_view kName = "linalg.yield";
  static LinalgYieldOp create(Builder& builder, ValueRange elements);
};

/// The present index of one loop of the structured op that it is directly in.
struct LinalgIndexOp : OpHandle {
  static constexpr std::string_view kName = "linalg.index";
  enum : unsigned { kLoop };
  static LinalgIndexOp create(Builder& builder, int64_t loop);
  int64_t loop() const { return op->property(kLoop).as<IntegerAttr>().value(); }
};

}  // namespace minir
