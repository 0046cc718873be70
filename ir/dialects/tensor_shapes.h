// The ops that join tensors, or look at one in another shape or element type.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/builder.h"

namespace minir {

class OpRegistry;

/// Its operands one after another, along one dimension.
struct ConcatOp : OpHandle {
  static constexpr std::string_view kName = "tensor.concat";
  enum : unsigned { kDim };
  int64_t dim() const { return op->property(kDim).as<IntegerAttr>().value(); }
};

struct TensorRankOp : OpHandle {
  static constexpr std::string_view kName = "tensor.rank";
  Value* source() const { return op->operand(0); }
};

/// The same elements in row-major order, with the sizes that a second tensor lists.
struct TensorReshapeOp : OpHandle {
  static constexpr std::string_view kName = "tensor.reshape";
  Value* source() const { return op->operand(0); }
  Value* shape() const { return op->operand(1); }
};

/// The same bits, as elements of another type.
struct TensorBitcastOp : OpHandle {
  static constexpr std::string_view kName = "tensor.bitcast";
  Value* source() const { return op->operand(0); }
};

/// A `tensor.empty`, with a size for each `?` in `type`.
Value* createEmptyTensor(Builder& builder, Type type, ValueRange dynamicSizes);
/// `tensor` itself if it has that type, or else a `tensor.cast` of it.
Value* castTensor(Builder& builder, Type type, Value* tensor);

void registerTensorShapeOps(OpRegistry& registry);

}  // namespace minir
