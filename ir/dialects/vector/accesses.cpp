// Loads and stores that run along the last dimensions of a memref, and have to stay inside it.
//
//   %v = vector.load %A[%i, %j] : memref<8x8xf32>, vector<4xf32>
//   affine.vector_store %v, %A[%i, %j + 4] : memref<8x8xf32>, vector<4xf32>
//   %w = vector.maskedload %A[%i, %j], %mask, %v                        %v where %mask is false
//       : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
#include "ir/dialects/affine/operands.h"
#include "ir/dialects/shaped/rules.h"
#include "ir/dialects/vector/definitions.h"

namespace minir {
namespace {

Lanes alongLastDims(const Subscripted& start, Value* vector, bool isWrite) {
  Lanes lanes = {.start = start, .vector = vector, .isWrite = isWrite};
  VectorType type = vectorTypeOf(vector);
  ShapedType memref = shapedTypeOf(start.buffer);
  if (memref.elementType() == type) return lanes;
  lanes.isRegular = !isScalable(type) && type.rank() <= memref.rank();
  for (unsigned dim = 0; lanes.isRegular && dim < type.rank(); ++dim)
    lanes.axes.push_back({type.shape()[dim], memref.rank() - type.rank() + dim});
  return lanes;
}

void verifyMovesElements(MemRefType memref, VectorType vector, const OpVerifier& check) {
  check.that(memref.elementType() == vector.elementType(), "moves `{}`, but the elements are `{}`",
             vector, memref.elementType());
}

/// The operands are the vector, if it is stored; the buffer; and the subscripts, or those of a map.
template <class Handle, bool IsStore, bool IsAffine>
struct ContiguousAccessDef final : OpDef<Handle>, VectorAccessDef {
  enum : unsigned { kMapOrNonTemporal, kAlignment };

  OpSpec spec() const override {
    OpSpec spec = {.operands = atLeast(IsStore ? 2 : 1), .results = IsStore ? 0 : 1};
    if (IsAffine) {
      spec.summary = IsStore
                         ? "Writes a vector to neighbouring elements, from affine subscripts on."
                         : "Reads neighbouring elements as a vector, from affine subscripts on.";
      spec.properties = {requiredProperty("map", NodeKind::AffineMap)};
    } else {
      spec.summary = IsStore ? "Writes a vector to neighbouring elements of a buffer."
                             : "Reads neighbouring elements of a buffer as a vector.";
      spec.properties = {optionalProperty("nontemporal", NodeKind::IntegerAttr),
                         optionalProperty("alignment", NodeKind::IntegerAttr)};
    }
    return spec;
  }

  static Value* movedBy(const Operation& op) { return IsStore ? op.operand(0) : op.result(); }
  static Subscripted startOf(const Operation& op) {
    unsigned position = IsStore ? 1 : 0;
    AffineMap map =
        IsAffine ? op.property(kMapOrNonTemporal).template as<AffineMap>() : AffineMap();
    return {op.operand(position), map, op.operands().dropFront(position + 1), position};
  }
  Lanes lanes(Operation& op) const override {
    return alongLastDims(startOf(op), movedBy(op), IsStore);
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName stored;
    if (IsStore) {
      stored = parser.parseOperand();
      parser.expect(",");
    }
    OperandName buffer = parser.parseOperand();
    SmallVector<OperandName> indices;
    if (IsAffine)
      state.properties[kMapOrNonTemporal] = parser.parseAffineMapOfOperands("[", "]", indices);
    else
      indices = parser.parseOperandList("[", "]");
    parser.parseOptionalAttrDict(state);
    auto memref = parser.parseColonType<MemRefType>("a memref");
    parser.expect(",");
    auto vector = parser.parseTypeAs<VectorType>("a vector");
    if (IsStore)
      parser.resolve(stored, vector, state);
    else
      state.resultTypes.push_back(vector);
    parser.resolve(buffer, memref, state);
    parser.resolve(indices, parser.context().indexType(), state);
  }

  void print(Handle handle, OpPrinter& printer) const override {
    Subscripted start = startOf(*handle);
    if (IsStore) printer << ' ' << handle->operand(0) << ',';
    printer << ' ' << start.buffer << '[';
    if (IsAffine)
      printer.printAffineMapOfOperands(start.map, start.operands);
    else
      printer << start.operands;
    printer << ']';
    Attr first = handle->property(kMapOrNonTemporal);
    bool isShown = !IsAffine && first && first.as<IntegerAttr>().value() != 0;
    printer.printAttrDict(*handle, {IsAffine ? "map" : isShown ? "" : "nontemporal"});
    printer << " : " << start.buffer->type() << ", " << movedBy(*handle)->type();
  }

  void verify(Handle handle, OpVerifier& check) const override {
    Subscripted start = startOf(*handle);
    auto memref = check.typeOf<MemRefType>(start.buffer, "a memref");
    VectorType vector = checkedVectorTypeOf(movedBy(*handle), check);
    if (IsAffine || memref.elementType() != vector) verifyMovesElements(memref, vector, check);
    if (IsAffine) {
      if (start.map.numResults() != rankedTypeOf(start.buffer, check).rank())
        check.fail("has {} for `{}`", counted(start.map.numResults(), "subscript"), memref);
      return verifyMapOperands(*handle, start.map, start.operands, check);
    }
    verifySubscripts(start.buffer, start.operands, check);
    check.areIndices(start.operands);
    check.that(vector.rank() <= memref.rank(),
               "needs a memref with the dimensions of `{}`, not `{}`", vector, memref);
    check.that(canLoadDirectly(memref, vector),
               "needs a stride of 1 in the last dimension, unlike `{}`", memref);
    verifyAlignment(handle->property(kAlignment), check);
    Attr nonTemporal = handle->property(kMapOrNonTemporal);
    check.that(!nonTemporal || nonTemporal.type().isSignlessInteger(1),
               "needs `nontemporal` to be true or false");
  }
};

/// The operands are the buffer, the subscripts, the mask, and the vector to store or to pad with.
struct MaskedAccessDef final : RowDef, VectorAccessDef {
  static Subscripted startOf(const Operation& op) {
    return {op.operand(0), {}, op.operands().dropFront().dropBack(2), 0};
  }
  static Value* maskOf(const Operation& op) { return op.operand(op.numOperands() - 2); }

  Lanes lanes(Operation& op) const override {
    bool isStore = op.numResults() == 0;
    Value* last = op.operands().back();
    Lanes lanes = alongLastDims(startOf(op), isStore ? last : op.result(), isStore);
    lanes.mask = maskOf(op);
    lanes.padding = isStore ? nullptr : last;
    return lanes;
  }

  void verify(Operation& op, OpVerifier& check) const override {
    VectorType vector = checkedVectorTypeOf(op.operands().back(), check);
    if (op.numResults() > 0) verifyType(op.result(), vector, "result", check);
    verifyMovesElements(op.operand(0)->type().as<MemRefType>(), vector, check);
    verifySubscripts(op.operand(0), startOf(op).operands, check);
    verifyType(maskOf(op), vector.withElementType(op.context().boolType()), "mask", check);
    verifyAlignment(op.property(0), check);
  }
};

}  // namespace

bool canLoadDirectly(MemRefType memref, VectorType vector) {
  if (vector.rank() > memref.rank()) return false;
  if (vector.numElements() == 1 && !isScalable(vector)) return true;
  std::optional<StridedLayout> layout = memref.stridedLayout();
  return layout && layout->strides.back() == 1;
}

VectorLoadOp VectorLoadOp::create(Builder& builder, VectorType type, Value* buffer,
                                  ValueRange indices) {
  return builder.create<VectorLoadOp>(
      {.operands = concatenate({{buffer}, indices}), .resultTypes = {type}});
}

VectorStoreOp VectorStoreOp::create(Builder& builder, Value* value, Value* buffer,
                                    ValueRange indices) {
  return builder.create<VectorStoreOp>({.operands = concatenate({{value, buffer}, indices})});
}

AffineVectorLoadOp AffineVectorLoadOp::create(Builder& builder, VectorType type, Value* buffer,
                                              const AppliedMap& subscripts) {
  return builder.create<AffineVectorLoadOp>(
      {.operands = concatenate({{buffer}, subscripts.operands}),
       .resultTypes = {type},
       .properties = {subscripts.map}});
}

AffineVectorStoreOp AffineVectorStoreOp::create(Builder& builder, Value* value, Value* buffer,
                                                const AppliedMap& subscripts) {
  return builder.create<AffineVectorStoreOp>(
      {.operands = concatenate({{value, buffer}, subscripts.operands}),
       .properties = {subscripts.map}});
}

void registerVectorAccessOps(OpRegistry& registry) {
  registry.add<ContiguousAccessDef<VectorLoadOp, /*IsStore=*/false, /*IsAffine=*/false>>();
  registry.add<ContiguousAccessDef<VectorStoreOp, /*IsStore=*/true, /*IsAffine=*/false>>();
  registry.add<ContiguousAccessDef<AffineVectorLoadOp, /*IsStore=*/false, /*IsAffine=*/true>>();
  registry.add<ContiguousAccessDef<AffineVectorStoreOp, /*IsStore=*/true, /*IsAffine=*/true>>();
  std::vector<Property> hints = {optionalProperty("alignment", NodeKind::IntegerAttr)};
  addRow<MaskedLoadOp, MaskedAccessDef>(
      registry,
      {.summary = "Reads the lanes that a mask selects, and takes the rest from a vector.",
       .pattern = "%value = op %memref[%indices], %value, %value<attrs>"
                  " : <type>, <type>, <type> into <type>",
       .properties = hints});
  addRow<MaskedStoreOp, MaskedAccessDef>(
      registry, {.summary = "Writes the lanes that a mask selects.",
                 .pattern = "op %memref[%indices], %value, %value<attrs> : <type>, <type>, <type>",
                 .properties = hints});
}

}  // namespace minir
