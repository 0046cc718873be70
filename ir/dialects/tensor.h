// The ops on tensors. A tensor is a value: an op that "changes" one gives a new tensor.
#pragma once

#include <string_view>
#include <vector>

#include "ir/builder.h"
#include "ir/dialects/shapes.h"

namespace minir {

/// A tensor that has a shape, and undefined elements.
struct EmptyOp : OpHandle {
  static constexpr std::string_view kName = "tensor.empty";
  ValueRange dynamicSizes() const { return op->operands(); }
};

struct FromElementsOp : OpHandle {
  static constexpr std::string_view kName = "tensor.from_elements";
  /// In row-major order.
  ValueRange elements() const { return op->operands(); }
};

struct SplatOp : OpHandle {
  static constexpr std::string_view kName = "tensor.splat";
  Value* element() const { return op->operand(0); }
  ValueRange dynamicSizes() const { return op->operands().dropFront(); }
};

/// Its body gets the indices of an element, and yields that element.
struct GenerateOp : OpHandle {
  static constexpr std::string_view kName = "tensor.generate";
  ValueRange dynamicSizes() const { return op->operands(); }
  Block& body() const { return op->region().front(); }
};

/// Adds elements before and after the source, in each dimension. The body gets the indices of a
/// new element in the result, and yields that element.
struct PadOp : OpHandle {
  static constexpr std::string_view kName = "tensor.pad";
  enum : unsigned { kStaticLow, kStaticHigh, kNoFold };
  Value* source() const { return op->operand(0); }
  MixedList low() const;
  MixedList high() const;
  Block& body() const { return op->region().front(); }
};

struct TensorYieldOp : OpHandle {
  static constexpr std::string_view kName = "tensor.yield";
  Value* element() const { return op->operand(0); }
};

struct ExtractOp : OpHandle {
  static constexpr std::string_view kName = "tensor.extract";
  Value* tensor() const { return op->operand(0); }
  ValueRange indices() const { return op->operands().dropFront(); }
};

struct InsertOp : OpHandle {
  static constexpr std::string_view kName = "tensor.insert";
  Value* value() const { return op->operand(0); }
  Value* dest() const { return op->operand(1); }
  ValueRange indices() const { return op->operands().dropFront(2); }
};

struct ExtractSliceOp : SliceHandle {
  static constexpr std::string_view kName = "tensor.extract_slice";
  static ExtractSliceOp create(Builder& builder, Type type, Value* source, const Slice& slice);
};

/// `dest`, with that slice of it replaced by `source`.
struct InsertSliceOp : SliceHandle {
  static constexpr std::string_view kName = "tensor.insert_slice";
  static InsertSliceOp create(Builder& builder, Value* source, Value* dest, const Slice& slice);
  Value* dest() const { return op->operand(1); }
};

struct TensorDimOp : DimHandle {
  static constexpr std::string_view kName = "tensor.dim";
  static TensorDimOp create(Builder& builder, Value* source, Value* index);
};

struct TensorCastOp : OpHandle {
  static constexpr std::string_view kName = "tensor.cast";
  static TensorCastOp create(Builder& builder, Type type, Value* source);
  Value* source() const { return op->operand(0); }
};

struct TensorExpandShapeOp : ReshapeHandle {
  static constexpr std::string_view kName = "tensor.expand_shape";
};

struct TensorCollapseShapeOp : ReshapeHandle {
  static constexpr std::string_view kName = "tensor.collapse_shape";
};

}  // namespace minir
