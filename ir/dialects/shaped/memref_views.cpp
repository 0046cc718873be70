// The views that lay a new shape over a buffer.
//
//   memref.reinterpret_cast %m to offset: [2], sizes: [2, 3], strides: [4, 1] : ... to ...
//   memref.view %bytes[%shift][%n] : memref<64xi8> to memref<?xf32>
//   memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
//   memref.assume_alignment %m, 64 : memref<8xf32>
//
// Each aliases its source. The first two can reach parts of the buffer that the source does not
// show, so an analysis looks through them only where `subscriptsInSource` has a proof.
#include "ir/dialects/memref_views.h"

#include <bit>

#include "ir/checked.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

MemRefType viewedType(const Value* value) { return value->type().as<MemRefType>(); }

void verifySameMemorySpace(MemRefType source, MemRefType view, const OpVerifier& check) {
  check.that(source.memorySpace() == view.memorySpace(), "cannot change the memory space");
}

/// Position p of a plain array of known shape is the element that p names in row-major order.
std::optional<AffineMap> reinterpretedSubscripts(ReinterpretCastOp cast) {
  MemRefType source = viewedType(cast.source()), view = viewedType(cast->result());
  std::optional<StridedLayout> layout = view.stridedLayout();
  if (source.layout() || !source.numElements() || view.numElements().value_or(0) == 0 ||
      layout->offset == kDynamic || contains(layout->strides, kDynamic))
    return std::nullopt;
  Context& context = cast->context();
  AffineExpr position = affineConstant(context, layout->offset);
  CheckedInt first = layout->offset, last = layout->offset;
  for (unsigned dim = 0; dim < view.rank(); ++dim) {
    int64_t stride = layout->strides[dim];
    position = position + affineDim(context, dim) * stride;
    (stride < 0 ? first : last) += CheckedInt(view.shape()[dim] - 1) * stride;
  }
  if (first.get().value_or(-1) < 0 || last.orMax() >= *source.numElements()) return std::nullopt;
  SmallVector<AffineExpr> subscripts(source.rank());
  for (unsigned dim = source.rank(); dim-- > 0;) {
    subscripts[dim] = dim == 0 ? position : floorMod(position, source.shape()[dim]);
    position = floorDiv(position, source.shape()[dim]);
  }
  return AffineMap::get(context, view.rank(), 0, subscripts);
}

struct ReinterpretCastDef final : RowDef, ViewLike, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    ReinterpretCastOp cast{{&op}};
    MemRefType source = viewedType(cast.source());
    auto view = rankedTypeOf(op.result(), check).as<MemRefType>();
    verifySameElementType(source, view, check);
    verifySameMemorySpace(source, view, check);
    verifyHasStrides(view, check);
    verifyMixedList(op.property(cast.kStaticOffsets), op.segment(1), 1, "offset", check);
    verifyMixedList(op.property(cast.kStaticSizes), op.segment(2), view.rank(), "size", check);
    verifyMixedList(op.property(cast.kStaticStrides), op.segment(3), view.rank(), "stride", check);
    auto verifyStated = [&](MixedIndex given, int64_t stated, std::string_view what) {
      check.that(
          stated == kDynamic || stated == given.number, "is given {}, but `{}` has the {} {}",
          given.value ? given.value->label() : std::to_string(given.number), view, what, stated);
      check.that(given.value || given.number >= 0 || what == "stride", "has the negative {} {}",
                 what, given.number);
    };
    StridedLayout layout = *view.stridedLayout();
    MixedList sizes = cast.sizes(), strides = cast.strides();
    verifyStated(cast.offset(), layout.offset, "offset");
    for (unsigned dim = 0; dim < view.rank(); ++dim) {
      verifyStated(sizes[dim], view.shape()[dim], "size");
      verifyStated(strides[dim], layout.strides[dim], "stride");
    }
  }

  FoldResult foldOp(Operation& op) const override {
    // The type says all that the op is given, so the source has that layout already.
    MemRefType type = viewedType(op.result());
    std::optional<StridedLayout> layout = type.stridedLayout();
    bool isStatic =
        type.hasStaticShape() && layout->offset != kDynamic && !contains(layout->strides, kDynamic);
    return isStatic && op.operand(0)->type() == type ? op.operand(0) : nullptr;
  }
  ViewSubscripts subscripts(Operation& op) const override {
    return subscriptsInSource(op) ? ViewSubscripts::Mapped : ViewSubscripts::Unknown;
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return ReinterpretCastOp{{&op}}.sizes()[dim];
  }
};

struct MemRefViewDef final : RowDef, ViewLike, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    MemRefType source = viewedType(op.operand(0)), view = viewedType(op.result());
    check.that(source.rank() == 1 && source.elementType().isSignlessInteger(8),
               "needs a row of bytes, such as `memref<?xi8>`, not `{}`", source);
    for (MemRefType type : {source, view})
      check.that(!type.layout(), "needs memrefs with no layout, unlike `{}`", type);
    verifySameMemorySpace(source, view, check);
    verifyDynamicSizes(op, MemRefViewOp{{&op}}.dynamicSizes(), check);
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return MemRefViewOp{{&op}}.dynamicSizes()[viewedType(op.result()).dynamicDimIndex(dim)];
  }
};

struct MemRefTransposeDef final : OpDef<MemRefTransposeOp>, ViewLike, SizedResult {
  OpSpec spec() const override {
    return {.summary = "A view of a buffer with its dimensions in another order.",
            .operands = 1,
            .results = 1,
            .traits = Trait::Pure,
            .properties = {requiredProperty("permutation", NodeKind::AffineMap)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName source = parser.parseOperand();
    std::vector<std::string_view> dims;
    std::vector<AffineExpr> order;
    parser.parseList("(", ")", [&] { dims.push_back(parser.parseKeyword()); });
    parser.expect("->");
    parser.parseList("(", ")", [&] {
      Location loc = parser.location();
      std::string_view name = parser.parseKeyword();
      auto found = std::ranges::find(dims, name);
      if (found == dims.end()) fail(loc, "`{}` is not among the dimensions", name);
      order.push_back(affineDim(parser.context(), static_cast<unsigned>(found - dims.begin())));
    });
    state.properties[MemRefTransposeOp::kPermutation] =
        AffineMap::get(parser.context(), static_cast<unsigned>(dims.size()), 0, order);
    parser.parseOptionalAttrDict(state);
    parser.resolve(source, parser.parseColonType<MemRefType>("a memref"), state);
    parser.expect("to");
    state.resultTypes.push_back(parser.parseTypeAs<MemRefType>("a memref"));
  }

  void print(MemRefTransposeOp transpose, OpPrinter& printer) const override {
    AffineMap map = transpose.permutation();
    AffineMap identity = AffineMap::getIdentity(map.context(), map.numDims());
    printer << ' ' << transpose.source()
            << fmt::format(" ({}) -> ({})", joined(identity.results()), joined(map.results()));
    printOtherAttrs(printer, *transpose);
    printer << " : " << transpose.source()->type() << " to " << transpose->result()->type();
  }

  void verify(MemRefTransposeOp transpose, OpVerifier& check) const override {
    auto source = check.typeOf<MemRefType>(transpose.source(), "a memref");
    auto view = check.typeOf<MemRefType>(transpose->result(), "a memref");
    for (Value* value : {transpose.source(), transpose->result()})
      verifyHasStrides(rankedTypeOf(value, check).as<MemRefType>(), check);
    AffineMap map = transpose.permutation();
    check.that(map.numSymbols() == 0 && map.isPermutation() && map.numDims() == source.rank(),
               "needs a permutation of {}, not `{}`", counted(source.rank(), "dimension"), map);
    verifySameElementType(source, view, check);
    verifySameMemorySpace(source, view, check);
    StridedLayout before = *source.stridedLayout(), after = {.offset = before.offset};
    SmallVector<int64_t> shape;
    for (unsigned dim = 0; dim < source.rank(); ++dim) {
      shape.push_back(source.shape()[transpose.sourceDim(dim)]);
      after.strides.push_back(before.strides[transpose.sourceDim(dim)]);
    }
    check.that(view.shape() == Span<int64_t>(shape) && view.stridedLayout() == after,
               "gives `{}`, not `{}`",
               MemRefType::get(shape, source.elementType(),
                               StridedLayoutAttr::get(map.context(), after), source.memorySpace()),
               view);
  }

  FoldResult fold(MemRefTransposeOp transpose) const override {
    // Alone or after the transposition before it, it may leave each dimension in its place.
    auto inner = transpose.source()->definedBy<MemRefTransposeOp>();
    bool undoesInner = static_cast<bool>(inner);
    for (unsigned dim = 0; undoesInner && dim < transpose.permutation().numDims(); ++dim)
      undoesInner = inner.sourceDim(transpose.sourceDim(dim)) == dim;
    Value* same = undoesInner ? inner.source() : transpose.source();
    bool isIdentity = undoesInner || transpose.permutation().isIdentity();
    return isIdentity && same->type() == transpose->result()->type() ? same : nullptr;
  }
  std::string suggestName(Operation&, const Value&) const override { return "transpose"; }
  ViewSubscripts subscripts(Operation&) const override { return ViewSubscripts::Mapped; }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    // One step only: `knownSize` must not recurse along a chain of transpositions.
    Value* source = view(op).source();
    if (!source->definedBy<Allocation>()) return std::nullopt;
    return knownSize(source, view(op).sourceDim(dim));
  }
};

struct AssumeAlignmentDef final : OpDef<AssumeAlignmentOp>, ViewLike, SizedResult {
  OpSpec spec() const override {
    return {
        .summary = "The same buffer, with a promise that its address is a multiple of a number.",
        .operands = 1,
        .results = 1,
        .traits = Trait::Pure,
        .properties = {requiredProperty("alignment", NodeKind::IntegerAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName source = parser.parseOperand();
    parser.expect(",");
    state.properties[AssumeAlignmentOp::kAlignment] = parser.parseAttr(parser.context().i32Type());
    parser.parseOptionalAttrDict(state);
    state.resultTypes.push_back(parser.parseColonType<MemRefType>("a memref"));
    parser.resolve(source, state.resultTypes[0], state);
  }

  void print(AssumeAlignmentOp assume, OpPrinter& printer) const override {
    printer << ' ' << assume->operand(0) << ", ";
    printer.printAttrWithoutType(assume->property(AssumeAlignmentOp::kAlignment));
    printOtherAttrs(printer, *assume);
    printer << " : " << assume->result()->type();
  }

  void verify(AssumeAlignmentOp assume, OpVerifier& check) const override {
    Type type = check.typeOf<MemRefType>(assume->operand(0), "a memref");
    rankedTypeOf(assume->operand(0), check);
    verifyType(assume->result(), type, "result", check);
    auto bytes = assume->property(AssumeAlignmentOp::kAlignment).as<IntegerAttr>();
    check.that(bytes.type().isSignlessInteger(32) && bytes.value() > 0 &&
                   std::has_single_bit(bytes.zeroExtended()),
               "needs an alignment that is an `i32` and a power of two, not `{}`", bytes);
  }

  FoldResult fold(AssumeAlignmentOp assume) const override {
    auto inner = assume->operand(0)->definedBy<AssumeAlignmentOp>();
    return inner && inner->property(0) == assume->property(0) ? inner->result() : nullptr;
  }
  std::string suggestName(Operation&, const Value&) const override { return "assume_align"; }
  ViewSubscripts subscripts(Operation&) const override { return ViewSubscripts::Same; }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(0); }
};

}  // namespace

MixedIndex ReinterpretCastOp::offset() const {
  return mixedList(op->property(kStaticOffsets), op->segment(1)).front();
}
MixedList ReinterpretCastOp::sizes() const {
  return mixedList(op->property(kStaticSizes), op->segment(2));
}
MixedList ReinterpretCastOp::strides() const {
  return mixedList(op->property(kStaticStrides), op->segment(3));
}

std::optional<AffineMap> subscriptsInSource(Operation& view) {
  if (auto cast = view.as<ReinterpretCastOp>()) return reinterpretedSubscripts(cast);
  auto transpose = view.as<MemRefTransposeOp>();
  if (!transpose) return std::nullopt;
  SmallVector<AffineExpr> subscripts(transpose.permutation().numDims());
  for (unsigned dim = 0; dim < subscripts.size(); ++dim)
    subscripts[transpose.sourceDim(dim)] = affineDim(view.context(), dim);
  return transpose.permutation().withResults(subscripts);
}

void registerMemRefViews(OpRegistry& registry) {
  addRow<ReinterpretCastOp, ReinterpretCastDef>(
      registry,
      {.summary = "A view of a buffer with a new offset, sizes and strides.",
       .pattern = "%memref = op %memref to offset: $static_offsets, sizes: $static_sizes, "
                  "strides: $static_strides<attrs> : <type> to <type>",
       .resultName = "reinterpret_cast",
       .traits = Trait::NoMemoryEffects,
       .properties = {requiredProperty("static_offsets", NodeKind::DenseArrayAttr),
                      requiredProperty("static_sizes", NodeKind::DenseArrayAttr),
                      requiredProperty("static_strides", NodeKind::DenseArrayAttr)}});
  addRow<MemRefViewOp, MemRefViewDef>(
      registry, {.summary = "A view of a buffer of bytes as an array of other elements.",
                 .pattern = "%memref = op %memref[%index][%indices]<attrs> : <type> to <type>",
                 .resultName = "view",
                 .traits = Trait::NoMemoryEffects});
  registry.add<MemRefTransposeDef>();
  registry.add<AssumeAlignmentDef>();
}

}  // namespace minir
