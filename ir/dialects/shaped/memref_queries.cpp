// Asking a memref how it is laid out, and where.
//
//   %rank = memref.rank %m : memref<*xf32>
//   %base, %offset, %size, %stride = memref.extract_strided_metadata %m
//       : memref<?xf32> -> memref<f32>, index, index, index
//   %address = memref.extract_aligned_pointer_as_index %m : memref<?xf32> -> index
//
// The last is no `ShapeQuery`: with the address anyone can reach the buffer, so it has escaped.
#include "ir/dialects/memref_views.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

struct MemRefRankDef final : RowDef, ShapeQuery {
  FoldResult foldOp(Operation& op) const override {
    ShapedType type = shapedTypeOf(op.operand(0));
    return type.hasRank() ? IntegerAttr::get(op.result()->type(), type.rank()) : Attr();
  }
};

std::vector<Type> stridedMetadataTypes(MemRefType source) {
  std::vector<Type> types(2 * source.rank() + 2, source.context().indexType());
  types.front() = MemRefType::get({}, source.elementType(), {}, source.memorySpace());
  return types;
}

/// `%m : type -> results`, which the two ops that take a memref apart share.
template <class Handle>
struct MemRefPartsDef : OpDef<Handle> {
  void parse(OpParser& parser, OpState& state) const override {
    OperandName source = parser.parseOperand();
    parser.resolve(source, parser.parseColonType<MemRefType>("a memref"), state);
    parser.expect("->");
    state.resultTypes = parser.parseTypeList();
    parser.parseOptionalAttrDict(state);
  }
  void print(Handle handle, OpPrinter& printer) const override {
    printer << ' ' << handle.source() << " : " << handle.source()->type() << " -> ";
    printer.printTypesOf(handle->results());
    printer.printAttrDict(*handle);
  }
};

struct StridedMetadataDef final : MemRefPartsDef<ExtractStridedMetadataOp>, ViewLike {
  OpSpec spec() const override {
    return {.summary = "The buffer behind a memref, and the memref's offset, sizes and strides.",
            .operands = 1,
            .results = atLeast(2),
            .traits = Trait::Pure};
  }
  void verify(ExtractStridedMetadataOp parts, OpVerifier& check) const override {
    auto source = check.typeOf<MemRefType>(parts.source(), "a memref");
    rankedTypeOf(parts.source(), check);
    verifyHasStrides(source, check);
    check.haveTypes(parts->results(), stridedMetadataTypes(source), "result");
  }
  std::string suggestName(Operation& op, const Value& result) const override {
    if (result.index() < 2) return result.index() == 0 ? "base_buffer" : "offset";
    if (result.index() == 2) return "sizes";
    return result.index() == 2 + view(op).rank() ? "strides" : "";
  }
};

struct AlignedPointerDef final : MemRefPartsDef<ExtractAlignedPointerOp> {
  OpSpec spec() const override {
    return {.summary = "The address of the buffer behind a memref.",
            .operands = 1,
            .results = 1,
            .traits = Trait::Pure};
  }
  void verify(ExtractAlignedPointerOp pointer, OpVerifier& check) const override {
    check.typeOf<MemRefType>(pointer.source(), "a memref");
    check.areIndices(pointer->results());
  }
  std::string suggestName(Operation&, const Value&) const override { return "intptr"; }
};

}  // namespace

ExtractStridedMetadataOp ExtractStridedMetadataOp::create(Builder& builder, Value* source) {
  return builder.create<ExtractStridedMetadataOp>(
      {.operands = {source}, .resultTypes = stridedMetadataTypes(source->type().as<MemRefType>())});
}

ExtractAlignedPointerOp ExtractAlignedPointerOp::create(Builder& builder, Value* source) {
  return builder.create<ExtractAlignedPointerOp>(
      {.operands = {source}, .resultTypes = {builder.context().indexType()}});
}

void registerMemRefQueries(OpRegistry& registry) {
  addRow<MemRefRankOp, MemRefRankDef>(registry, {.summary = "The number of dimensions.",
                                                 .pattern = "%index = op %memref<attrs> : <type>",
                                                 .traits = Trait::Pure});
  registry.add<StridedMetadataDef>();
  registry.add<AlignedPointerDef>();
}

}  // namespace minir
