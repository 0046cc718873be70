// The ops that select a regular part of a whole: see `Sliced`.
//
//   %v = memref.subview %m[1, %j] [1, 4] [1, 2] : memref<8x16xf32> to memref<4xf32, strided<...>>
//   %p = tensor.extract_slice %t[1, %j] [1, 4] [1, 2] : tensor<8x16xf32> to tensor<4xf32>
//   %u = tensor.insert_slice %p into %t[1, %j] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x16xf32>
//
// A subview moves no data, so its type has to say where its elements lie in the source's buffer.
#include <array>

#include "ir/checked.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/rank_reduction.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

constexpr std::array<std::string_view, 3> kSliceEntryNames = {"offset", "size", "stride"};

/// Which dimensions of size 1 have to be left out of `full` to give `reduced`; nothing if none do.
/// Of several such dimensions in a row, only their strides can tell which ones a memref keeps.
std::optional<SmallVector<bool>> findDroppedDims(ShapedType full, ShapedType reduced) {
  if (full == reduced) return SmallVector<bool>(full.rank());
  auto stridesOf = [](ShapedType type) {
    auto memref = type.as<MemRefType>();
    return memref ? memref.stridedLayout()->strides : SmallVector<int64_t>(type.rank());
  };
  SmallVector<int64_t> fullStrides = stridesOf(full);
  SmallVector<int64_t> reducedStrides = stridesOf(reduced);
  SmallVector<bool> dropped;
  unsigned kept = 0;
  for (unsigned dim = 0; dim < full.rank(); ++dim) {
    bool keeps = kept < reduced.rank() && full.shape()[dim] == reduced.shape()[kept] &&
                 fullStrides[dim] == reducedStrides[kept];
    if (!keeps && full.shape()[dim] != 1) return std::nullopt;
    dropped.push_back(!keeps);
    kept += keeps ? 1 : 0;
  }
  return kept == reduced.rank() ? std::optional(dropped) : std::nullopt;
}

/// The type of the part if it drops no dimension.
ShapedType fullSliceType(ShapedType whole, const Slice& slice) {
  if (auto memref = whole.as<MemRefType>()) return inferSubViewType(memref, slice);
  return whole.withShape(sliceShape(slice));
}

/// The index of the last element selected in a dimension, if that is a constant and fits.
std::optional<int64_t> lastSliceIndex(std::optional<int64_t> offset, std::optional<int64_t> size,
                                      std::optional<int64_t> stride) {
  if (!offset || !size || !stride) return std::nullopt;
  return (*offset + (CheckedInt(*size) - 1) * *stride).get();
}

/// Judges only the numbers written in the op, so that folding an operand cannot make it invalid.
void verifySliceBounds(ShapedType whole, const Slice& slice, const OpVerifier& check) {
  for (unsigned dim = 0; dim < whole.rank(); ++dim) {
    MixedIndex offset = slice.offsets[dim];
    MixedIndex size = slice.sizes[dim];
    MixedIndex stride = slice.strides[dim];
    check.that(offset.value || offset.number >= 0, "has the negative offset {}", offset.number);
    check.that(size.value || size.number >= 0, "has the negative size {}", size.number);
    if (whole.isDynamicDim(dim) || offset.value) continue;
    int64_t extent = whole.shape()[dim];
    check.that(offset.number < extent, "starts at index {} of dimension {}, which has size {}",
               offset.number, dim, extent);
    if (size.value || stride.value) continue;
    std::optional<int64_t> last = lastSliceIndex(offset.number, size.number, stride.number);
    check.that(last && *last < extent, "runs past the end of dimension {}, which has size {}", dim,
               extent);
  }
}

/// `full` is the type that the view would have with all its dimensions.
void verifyViewLayout(MemRefType source, MemRefType full, MemRefType view,
                      const OpVerifier& check) {
  if (view == full) return;
  check.that(source.memorySpace() == view.memorySpace(), "cannot change the memory space");
  verifyHasStrides(source, check);
  verifyHasStrides(view, check);
  check.that(full.stridedLayout()->offset == view.stridedLayout()->offset,
             "selects `{}`, but `{}` has another offset", full, view);
}

bool isWholeSlice(Value* whole, const Slice& slice) {
  for (unsigned dim = 0; dim < slice.sizes.size(); ++dim)
    if (slice.offsets[dim] != 0 || slice.strides[dim] != 1 ||
        knownSize(whole, dim) != slice.sizes[dim])
      return false;
  return true;
}

/// The operands are the part, if it is inserted; the whole; and the three lists.
struct SliceDef : RowDef, Sliced, MayTrap, SizedResult {
  static bool inserts(Operation& op) {
    return op.is<InsertSliceOp>() || op.is<ParallelInsertSliceOp>();
  }
  static ValueRange listOperands(Operation& op, unsigned list) {
    return op.segment(list + (inserts(op) ? 2 : 1));
  }
  static MixedList list(Operation& op, unsigned list) {
    return mixedList(op.property(list), listOperands(op, list));
  }

  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType wholeType = rankedTypeOf(whole(op), check);
    ShapedType partType = rankedTypeOf(part(op), check);
    verifySameElementType(wholeType, partType, check);
    for (unsigned slot = 0; slot < kSliceEntryNames.size(); ++slot)
      verifyMixedList(op.property(slot), listOperands(op, slot), wholeType.rank(),
                      kSliceEntryNames[slot], check);
    Slice selected = slice(op);
    verifySliceBounds(wholeType, selected, check);
    ShapedType full = fullSliceType(wholeType, selected);
    if (auto source = wholeType.as<MemRefType>())
      verifyViewLayout(source, full.as<MemRefType>(), partType.as<MemRefType>(), check);
    check.that(findDroppedDims(full, partType).has_value(),
               "selects `{}`, but `{}` is not that type, with or without dimensions of size 1",
               full, partType);
    if (auto view = partType.as<MemRefType>())
      check.that(followsRankReductionRule(full.as<MemRefType>(), view),
                 "selects `{}`, but `{}` keeps the wrong dimensions: of those with size 1 and "
                 "equal strides, the first are dropped",
                 full, view);
  }

  FoldResult foldOp(Operation& op) const override {
    bool isIdentity = whole(op)->type() == part(op)->type() && isWholeSlice(whole(op), slice(op));
    return isIdentity ? op.operand(0) : nullptr;
  }

  Value* whole(Operation& op) const override { return op.operand(inserts(op) ? 1 : 0); }
  Value* part(Operation& op) const override { return inserts(op) ? op.operand(0) : op.result(); }
  Slice slice(Operation& op) const override { return {list(op, 0), list(op, 1), list(op, 2)}; }
  SmallVector<bool> droppedDims(Operation& op) const override {
    ShapedType wholeType = shapedTypeOf(whole(op));
    ShapedType partType = shapedTypeOf(part(op));
    if (wholeType.rank() == partType.rank()) return SmallVector<bool>(wholeType.rank());
    return findDroppedDims(fullSliceType(wholeType, slice(op)), partType).value();
  }

  bool isAlwaysDefined(Operation& op) const override {
    // The size of an inserted part that has a `?` might differ from that of the slice.
    if (inserts(op) && !shapedTypeOf(part(op)).hasStaticShape()) return false;
    Slice selected = slice(op);
    for (unsigned dim = 0; dim < selected.sizes.size(); ++dim) {
      int64_t extent = shapedTypeOf(whole(op)).shape()[dim];
      auto isInside = [&](std::optional<int64_t> index) {
        return index && *index >= 0 && *index < extent;
      };
      std::optional<int64_t> first = selected.offsets[dim].constant();
      std::optional<int64_t> size = selected.sizes[dim].constant();
      if (!isInside(first) || size.value_or(-1) < 0 ||
          !isInside(lastSliceIndex(first, size, selected.strides[dim].constant())))
        return false;
    }
    return true;
  }

  Value* shapedLike(Operation& op, unsigned) const override {
    return inserts(op) ? whole(op) : nullptr;
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    if (inserts(op)) return std::nullopt;
    // No dynamic dimension is ever dropped, so the `?`s and the size operands pair off.
    return listOperands(op,
                        SliceHandle::kStaticSizes)[shapedTypeOf(op.result()).dynamicDimIndex(dim)];
  }
};

struct SubViewDef final : SliceDef, ViewLike {
  ViewSubscripts subscripts(Operation&) const override { return ViewSubscripts::Mapped; }
};

struct ExtractSliceDef final : SliceDef {
  FoldResult foldOp(Operation& op) const override {
    auto insert = whole(op)->definedBy<InsertSliceOp>();
    if (insert && insert.source()->type() == part(op)->type() && insert.slice() == slice(op) &&
        !mayRepeatElements(slice(op)))
      return insert.source();
    return SliceDef::foldOp(op);
  }
};

struct InsertSliceDef final : SliceDef {
  FoldResult foldOp(Operation& op) const override {
    auto extract = part(op)->definedBy<ExtractSliceOp>();
    if (extract && extract.source() == whole(op) && extract.slice() == slice(op)) return whole(op);
    return SliceDef::foldOp(op);
  }
};

Operation* createSliceOp(Builder& builder, std::string_view name, Span<Type> resultTypes,
                         SmallVector<Value*> operands, const Slice& slice) {
  SmallVector<int64_t> segmentSizes(operands.size(), 1);
  SmallVector<Attr> properties;
  for (const MixedList* list : {&slice.offsets, &slice.sizes, &slice.strides}) {
    int64_t before = std::ssize(operands);
    properties.push_back(storeMixedList(builder.context(), *list, operands));
    segmentSizes.push_back(std::ssize(operands) - before);
  }
  return builder.create(name, {.operands = operands,
                               .resultTypes = resultTypes,
                               .properties = properties,
                               .segmentSizes = segmentSizes});
}

}  // namespace

SmallVector<int64_t> sliceShape(const Slice& slice, Span<bool> dropped) {
  SmallVector<int64_t> shape;
  for (size_t dim = 0; dim < slice.sizes.size(); ++dim)
    if (dropped.empty() || !dropped[dim]) shape.push_back(slice.sizes[dim].number);
  return shape;
}

bool mayRepeatElements(const Slice& slice) {
  for (size_t dim = 0; dim < slice.sizes.size(); ++dim)
    if (slice.strides[dim].constant().value_or(0) == 0 && slice.sizes[dim].constant() != 1)
      return true;
  return false;
}

MemRefType inferSubViewType(MemRefType source, const Slice& slice, Span<bool> dropped) {
  std::optional<StridedLayout> outer = source.stridedLayout();
  if (!outer) return {};
  StridedLayout view{.offset = outer->offset};
  for (unsigned dim = 0; dim < source.rank(); ++dim) {
    int64_t stride = outer->strides[dim];
    view.offset = staticSum(view.offset, staticProduct(slice.offsets[dim].number, stride));
    if (dropped.empty() || !dropped[dim])
      view.strides.push_back(staticProduct(slice.strides[dim].number, stride));
  }
  return MemRefType::get(sliceShape(slice, dropped), source.elementType(),
                         StridedLayoutAttr::get(source.context(), view), source.memorySpace());
}

SubViewOp SubViewOp::create(Builder& builder, Type type, Value* source, const Slice& slice) {
  return createSliceOp(builder, kName, {type}, {source}, slice)->as<SubViewOp>();
}

ExtractSliceOp ExtractSliceOp::create(Builder& builder, Type type, Value* source,
                                      const Slice& slice) {
  return createSliceOp(builder, kName, {type}, {source}, slice)->as<ExtractSliceOp>();
}

InsertSliceOp InsertSliceOp::create(Builder& builder, Value* source, Value* dest,
                                    const Slice& slice) {
  return createSliceOp(builder, kName, {dest->type()}, {source, dest}, slice)->as<InsertSliceOp>();
}

ParallelInsertSliceOp ParallelInsertSliceOp::create(Builder& builder, Value* source, Value* dest,
                                                    const Slice& slice) {
  return createSliceOp(builder, kName, {}, {source, dest}, slice)->as<ParallelInsertSliceOp>();
}

void registerSliceOps(OpRegistry& registry) {
  auto row = [](std::string_view summary, std::string_view pattern, std::string_view resultName) {
    return OpRow{summary,
                 pattern,
                 resultName,
                 Trait::NoMemoryEffects,
                 {requiredProperty("static_offsets", NodeKind::DenseArrayAttr),
                  requiredProperty("static_sizes", NodeKind::DenseArrayAttr),
                  requiredProperty("static_strides", NodeKind::DenseArrayAttr)}};
  };
  std::string_view take =
      "%shaped = op %shaped$static_offsets $static_sizes $static_strides<attrs> : <type> to <type>";
  std::string_view put =
      "%same = op %tensor into %tensor$static_offsets $static_sizes $static_strides<attrs>"
      " : <type> into <type>";
  addRow<SubViewOp, SubViewDef>(registry,
                                row("A view of a regular part of a buffer.", take, "subview"));
  addRow<ExtractSliceOp, ExtractSliceDef>(
      registry, row("A regular part of a tensor.", take, "extracted_slice"));
  addRow<InsertSliceOp, InsertSliceDef>(
      registry, row("A tensor with a regular part replaced.", put, "inserted_slice"));
  OpRow shared = row("Replaces a regular part of a shared output of an `scf.forall`.",
                     put.substr(put.find("op")), "");
  shared.parents = {InParallelOp::kName};
  addRow<ParallelInsertSliceOp, SliceDef>(registry, shared);
}

}  // namespace minir
