// The ops that allocate, access and view buffers. shapes.h works out the types of views.
#pragma once

#include <string_view>

#include "ir/builder.h"
#include "ir/dialects/shapes.h"

namespace minir {

/// The part that `memref.alloc` and `memref.alloca` share.
struct AllocHandle : OpHandle {
  enum : unsigned { kAlignment };
  MemRefType type() const { return op->result()->type().as<MemRefType>(); }
  ValueRange dynamicSizes() const { return op->segment(0); }
  /// The values of the symbols in the type's layout.
  ValueRange symbols() const { return op->segment(1); }
  /// In bytes; may be null.
  Attr alignment() const { return op->property(kAlignment); }
};

struct AllocOp : AllocHandle {
  static constexpr std::string_view kName = "memref.alloc";
  static AllocOp create(Builder& builder, MemRefType type, ValueRange dynamicSizes = {},
                        ValueRange symbols = {}, Attr alignment = {});
};

struct AllocaOp : AllocHandle {
  static constexpr std::string_view kName = "memref.alloca";
  static AllocaOp create(Builder& builder, MemRefType type, ValueRange dynamicSizes = {},
                         ValueRange symbols = {}, Attr alignment = {});
};

struct DeallocOp : OpHandle {
  static constexpr std::string_view kName = "memref.dealloc";
  static DeallocOp create(Builder& builder, Value* buffer);
  Value* buffer() const { return op->operand(0); }
};

/// Runs its body once, and then releases the allocas made in it.
struct AllocaScopeOp : OpHandle {
  static constexpr std::string_view kName = "memref.alloca_scope";
  Block& body() const { return op->region().front(); }
};

struct AllocaScopeReturnOp : OpHandle {
  static constexpr std::string_view kName = "memref.alloca_scope.return";
};

struct LoadOp : OpHandle {
  static constexpr std::string_view kName = "memref.load";
  static LoadOp create(Builder& builder, Value* buffer, ValueRange indices);
  Value* buffer() const { return op->operand(0); }
  ValueRange indices() const { return op->operands().dropFront(); }
};

struct StoreOp : OpHandle {
  static constexpr std::string_view kName = "memref.store";
  static StoreOp create(Builder& builder, Value* value, Value* buffer, ValueRange indices);
  Value* value() const { return op->operand(0); }
  Value* buffer() const { return op->operand(1); }
  ValueRange indices() const { return op->operands().dropFront(2); }
};

/// Copies between buffers of one shape; their layouts may differ.
struct CopyOp : OpHandle {
  static constexpr std::string_view kName = "memref.copy";
  static CopyOp create(Builder& builder, Value* source, Value* target);
  Value* source() const { return op->operand(0); }
  Value* target() const { return op->operand(1); }
};

struct MemRefDimOp : DimHandle {
  static constexpr std::string_view kName = "memref.dim";
  static MemRefDimOp create(Builder& builder, Value* source, Value* index);
};

struct MemRefCastOp : OpHandle {
  static constexpr std::string_view kName = "memref.cast";
  static MemRefCastOp create(Builder& builder, Type type, Value* source);
  Value* source() const { return op->operand(0); }
};

struct SubViewOp : SliceHandle {
  static constexpr std::string_view kName = "memref.subview";
  /// `inferSubViewType` gives the type.
  static SubViewOp create(Builder& builder, Type type, Value* source, const Slice& slice);
};

struct MemRefExpandShapeOp : ReshapeHandle {
  static constexpr std::string_view kName = "memref.expand_shape";
  static MemRefExpandShapeOp create(Builder& builder, Type type, Value* source,
                                    const Reassociation& groups, Span<MixedIndex> outputSizes);
};

struct MemRefCollapseShapeOp : ReshapeHandle {
  static constexpr std::string_view kName = "memref.collapse_shape";
  static MemRefCollapseShapeOp create(Builder& builder, Type type, Value* source,
                                      const Reassociation& groups);
};

/// A named buffer that lives as long as the program.
struct GlobalOp : OpHandle {
  static constexpr std::string_view kName = "memref.global";
  enum : unsigned { kSymName, kVisibility, kType, kInitialValue, kConstant, kAlignment };
  /// A private global.
  static GlobalOp create(Builder& builder, std::string_view name, MemRefType type,
                         Attr initialValue, bool isConstant, Attr alignment = {});
  std::string_view name() const { return op->property(kSymName).as<StringAttr>().value(); }
  MemRefType type() const { return op->property(kType).as<TypeAttr>().value().as<MemRefType>(); }
  /// A `DenseElementsAttr`; a `UnitAttr` if it is uninitialised; null if it is defined elsewhere.
  Attr initialValue() const { return op->property(kInitialValue); }
  bool isConstant() const { return static_cast<bool>(op->property(kConstant)); }
};

struct GetGlobalOp : OpHandle {
  static constexpr std::string_view kName = "memref.get_global";
  enum : unsigned { kGlobal };
  static GetGlobalOp create(Builder& builder, MemRefType type, std::string_view name);
  SymbolRefAttr global() const { return op->property(kGlobal).as<SymbolRefAttr>(); }
};

/// A memref operand and the subscripts that follow it.
struct IndexedBuffer {
  Value* buffer = nullptr;
  ValueRange indices;
};

/// Starts to copy `numElements`, and signals the end through an element of the tag buffer.
struct DmaStartOp : OpHandle {
  static constexpr std::string_view kName = "memref.dma_start";
  /// `strides` is empty, or a stride and the number of elements moved at each.
  static DmaStartOp create(Builder& builder, IndexedBuffer source, IndexedBuffer target,
                           Value* numElements, IndexedBuffer tag, ValueRange strides = {});
  IndexedBuffer source() const;
  IndexedBuffer target() const;
  Value* numElements() const;
  IndexedBuffer tag() const;
  ValueRange strides() const;
};

/// Waits for the transfer that signals through that element of the tag buffer.
struct DmaWaitOp : OpHandle {
  static constexpr std::string_view kName = "memref.dma_wait";
  static DmaWaitOp create(Builder& builder, IndexedBuffer tag, Value* numElements);
  IndexedBuffer tag() const { return {op->operand(0), op->operands().dropFront().dropBack()}; }
  Value* numElements() const { return op->operands().back(); }
};

}  // namespace minir
