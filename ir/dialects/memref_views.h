// The ops that look at a buffer's layout, or lay a new one over it.
#pragma once

#include <optional>
#include <string_view>

#include "ir/affine_map.h"
#include "ir/builder.h"
#include "ir/constants.h"
#include "ir/op_registry.h"

namespace minir {

/// A view with an offset, sizes and strides of its own. They count from the start of the buffer
/// behind the source, whatever part of it the source shows.
struct ReinterpretCastOp : OpHandle {
  static constexpr std::string_view kName = "memref.reinterpret_cast";
  enum : unsigned { kStaticOffsets, kStaticSizes, kStaticStrides };
  Value* source() const { return op->operand(0); }
  MixedIndex offset() const;
  MixedList sizes() const;
  MixedList strides() const;
};

/// Reads a buffer of bytes, from one of them on, as a row-major array of other elements.
struct MemRefViewOp : OpHandle {
  static constexpr std::string_view kName = "memref.view";
  Value* source() const { return op->operand(0); }
  Value* byteShift() const { return op->operand(1); }
  ValueRange dynamicSizes() const { return op->operands().dropFront(2); }
};

struct MemRefTransposeOp : OpHandle {
  static constexpr std::string_view kName = "memref.transpose";
  enum : unsigned { kPermutation };
  Value* source() const { return op->operand(0); }
  AffineMap permutation() const { return op->property(kPermutation).as<AffineMap>(); }
  /// The dimension of the source that one of the result is.
  unsigned sourceDim(unsigned dim) const { return permutation().result(dim).position(); }
};

/// The same memref, with a promise about its address.
struct AssumeAlignmentOp : OpHandle {
  static constexpr std::string_view kName = "memref.assume_alignment";
  enum : unsigned { kAlignment };
};

/// For one of these views, the map from its subscripts to those of its source. Nothing unless each
/// of its elements is proved to be an element of the source.
std::optional<AffineMap> subscriptsInSource(Operation& view);

struct MemRefRankOp : OpHandle {
  static constexpr std::string_view kName = "memref.rank";
};

/// Takes a memref apart: the buffer behind it as a memref of rank 0, its offset, sizes and strides.
struct ExtractStridedMetadataOp : OpHandle {
  static constexpr std::string_view kName = "memref.extract_strided_metadata";
  static ExtractStridedMetadataOp create(Builder& builder, Value* source);
  Value* source() const { return op->operand(0); }
  unsigned rank() const { return op->numResults() / 2 - 1; }
  Value* base() const { return op->result(0); }
  Value* offset() const { return op->result(1); }
  ValueRange sizes() const { return op->results().slice(2, rank()); }
  ValueRange strides() const { return op->results().takeBack(rank()); }
};

/// The address of the buffer behind a memref, without the memref's offset.
struct ExtractAlignedPointerOp : OpHandle {
  static constexpr std::string_view kName = "memref.extract_aligned_pointer_as_index";
  static ExtractAlignedPointerOp create(Builder& builder, Value* source);
  Value* source() const { return op->operand(0); }
};

void registerMemRefViews(OpRegistry& registry);
void registerMemRefQueries(OpRegistry& registry);

}  // namespace minir
