// What memrefs and tensors have in common: sizes, casts, and the types of slices and reshapes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/builder.h"
#include "ir/constants.h"
#include "ir/interfaces/shaped.h"

namespace minir {

/// The size of a memref or tensor in a dimension, if its type or the ops that made it tell.
std::optional<MixedIndex> knownSize(Value* shaped, unsigned dim);
/// The same, or else the result of a new `memref.dim` or `tensor.dim`.
MixedIndex getMixedSize(Builder& builder, Value* shaped, unsigned dim);
MixedList getMixedSizes(Builder& builder, Value* shaped);
/// A value for each `?` in its type, as an allocation of that shape takes them.
std::vector<Value*> getDynamicSizes(Builder& builder, Value* shaped);

/// Whether `memref.cast` or `tensor.cast` accepts these types. It may still fail at run time.
bool areCastCompatible(Type from, Type to);
/// Whether they are compatible, and `to` claims nothing that `from` does not.
bool isCastAlwaysDefined(Type from, Type to);

/// The shape of the part. `dropped` has an entry for each dimension of the whole, or is empty.
SmallVector<int64_t> sliceShape(const Slice& slice, Span<bool> dropped = {});
/// Whether it may select one element several times, by a stride of 0.
bool mayRepeatElements(const Slice& slice);
/// The type of that subview of `source`; null if its layout has no strides.
MemRefType inferSubViewType(MemRefType source, const Slice& slice, Span<bool> dropped = {});

/// Null if the layout of `source` has no strides.
MemRefType inferExpandedType(MemRefType source, Span<int64_t> shape, const Reassociation& groups);
/// Null if the layout has no strides, or shows that a group is not contiguous.
MemRefType inferCollapsedType(MemRefType source, const Reassociation& groups);
/// Whether each group is contiguous whatever the dynamic sizes and strides turn out to be.
bool isGuaranteedCollapsible(MemRefType source, const Reassociation& groups);

/// The part of a handle that the three slicing ops share. Their last three lists of operands fill
/// the dynamic entries of these properties.
struct SliceHandle : OpHandle {
  enum : unsigned { kStaticOffsets, kStaticSizes, kStaticStrides };
  Value* source() const { return op->operand(0); }
  Slice slice() const { return op->as<Sliced>()->slice(*op); }
  SmallVector<bool> droppedDims() const { return op->as<Sliced>()->droppedDims(*op); }
};

/// The part that the four reshaping ops share. Only expansions have an output shape.
struct ReshapeHandle : OpHandle {
  enum : unsigned { kReassociation, kStaticOutputShape };
  Value* source() const { return op->operand(0); }
  Reassociation groups() const { return op->as<Reshape>()->groups(*op); }
  MixedList outputSizes() const { return op->as<Reshape>()->outputSizes(*op); }
};

/// The part that `memref.dim` and `tensor.dim` share.
struct DimHandle : OpHandle {
  Value* source() const { return op->operand(0); }
  Value* index() const { return op->operand(1); }
};

}  // namespace minir
