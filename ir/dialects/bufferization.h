// The ops at the border between tensors and buffers.
#pragma once

#include <string_view>

#include "ir/builder.h"

namespace minir {

/// The tensor type with the shape and elements of a memref type.
TensorType tensorTypeOf(ShapedType buffer);

/// A tensor that is to get a buffer of its own. Its elements are those of `copy`, or undefined.
struct AllocTensorOp : OpHandle {
  static constexpr std::string_view kName = "bufferization.alloc_tensor";
  enum : unsigned { kMemorySpace };
  ValueRange dynamicSizes() const { return op->segment(0); }
  /// Operand 0, or null.
  Value* copy() const { return op->segment(1).empty() ? nullptr : op->segment(1)[0].get(); }
  Attr memorySpace() const { return op->property(kMemorySpace); }
};

/// A new buffer with the contents of another.
struct CloneOp : OpHandle {
  static constexpr std::string_view kName = "bufferization.clone";
  static CloneOp create(Builder& builder, Type type, Value* source);
  Value* source() const { return op->operand(0); }
};

/// Puts a tensor into `dest`: a memref, or the future buffer of a tensor, which is then the result.
struct MaterializeInDestinationOp : OpHandle {
  static constexpr std::string_view kName = "bufferization.materialize_in_destination";
  enum : unsigned { kRestrict, kWritable };
  Value* source() const { return op->operand(0); }
  Value* dest() const { return op->operand(1); }
  bool isRestrict() const { return static_cast<bool>(op->property(kRestrict)); }
  bool isWritable() const { return static_cast<bool>(op->property(kWritable)); }
};

/// The buffer of a tensor.
struct ToBufferOp : OpHandle {
  static constexpr std::string_view kName = "bufferization.to_buffer";
  enum : unsigned { kReadOnly };
  static ToBufferOp create(Builder& builder, Type type, Value* tensor, bool isReadOnly = false);
  Value* tensor() const { return op->operand(0); }
  /// A promise that nothing writes to the result.
  bool isReadOnly() const { return static_cast<bool>(op->property(kReadOnly)); }
};

/// The present contents of a buffer, as a tensor.
struct ToTensorOp : OpHandle {
  static constexpr std::string_view kName = "bufferization.to_tensor";
  enum : unsigned { kRestrict, kWritable };
  static ToTensorOp create(Builder& builder, Type type, Value* buffer, bool isRestrict = false,
                           bool isWritable = false);
  Value* buffer() const { return op->operand(0); }
  /// A promise that no other tensor is made from this buffer or an alias of it.
  bool isRestrict() const { return static_cast<bool>(op->property(kRestrict)); }
  /// Permission to update the buffer in place.
  bool isWritable() const { return static_cast<bool>(op->property(kWritable)); }
};

}  // namespace minir
