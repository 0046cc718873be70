// Reading and writing elements: one at a time in a memref or tensor, or all of a buffer at once.
//
//   %x = memref.load %m[%i] : memref<4xf32>     %x = tensor.extract %t[%i] : tensor<4xf32>
//   memref.store %x, %m[%i] : memref<4xf32>     %u = tensor.insert %x into %t[%i] : tensor<4xf32>
//
//   memref.copy %m, %n : memref<4xf32> to memref<4xf32>
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

/// The element's place in row-major order, if the indices are constants inside a static shape.
std::optional<int64_t> constantPosition(ShapedType type, ValueRange indices) {
  if (!type.numElements()) return std::nullopt;
  int64_t position = 0;
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    std::optional<int64_t> index = constantInteger(indices[dim]);
    if (!index || *index < 0 || *index >= type.shape()[dim]) return std::nullopt;
    position = position * type.shape()[dim] + *index;
  }
  return position;
}

/// The operands are the value, if one is written; the memref or tensor; and the indices.
struct ElementAccessDef : RowDef, IndexedAccess, MayTrap {
  static bool writes(Operation& op) { return op.is<StoreOp>() || op.is<InsertOp>(); }

  void verify(Operation& op, OpVerifier& check) const override {
    verifySubscripts(accessed(op), indices(op), check);
  }
  Value* accessed(Operation& op) const final { return op.operand(writes(op) ? 1 : 0); }
  ValueRange indices(Operation& op) const final {
    return op.operands().dropFront(writes(op) ? 2 : 1);
  }
  Value* storedValue(Operation& op) const final { return writes(op) ? op.operand(0) : nullptr; }
  bool isAlwaysDefined(Operation& op) const final {
    // A buffer may also have been freed.
    ShapedType type = shapedTypeOf(accessed(op));
    return type.is<TensorType>() && constantPosition(type, indices(op));
  }
};

struct MemRefAccessDef final : ElementAccessDef, MemoryEffects {
  enum : unsigned { kNonTemporal, kAlignment };

  void printAttrs(Operation& op, OpPrinter& printer) const override {
    auto nonTemporal = op.property(kNonTemporal).as<IntegerAttr>();
    if (!nonTemporal || nonTemporal.value() != 0) return printer.printAttrDict(op);
    printer.printAttrDict(op, {"nontemporal"});
  }
  void verify(Operation& op, OpVerifier& check) const override {
    ElementAccessDef::verify(op, check);
    verifyAlignment(op.property(kAlignment), check);
    Attr nonTemporal = op.property(kNonTemporal);
    check.that(!nonTemporal || nonTemporal.type().isSignlessInteger(1),
               "needs `nontemporal` to be true or false");
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({writes(op) ? EffectKind::Write : EffectKind::Read, accessed(op)});
  }
};

struct ExtractDef final : ElementAccessDef {
  FoldResult foldOp(Operation& op) const override {
    Value* tensor = accessed(op);
    if (auto splat = tensor->definedBy<SplatOp>()) return splat.element();
    if (auto insert = tensor->definedBy<InsertOp>(); insert && insert.indices() == indices(op))
      return insert.value();
    std::optional<int64_t> position = constantPosition(shapedTypeOf(tensor), indices(op));
    if (auto list = tensor->definedBy<FromElementsOp>(); list && position)
      return list.elements()[*position];
    auto dense = constantValue(tensor).as<DenseElementsAttr>();
    if (dense && dense.isSplat() && dense.type().numElements() != 0) position = 0;
    Attr element = dense && position ? dense.elementAt(*position) : Attr();
    return element.is<StringAttr>() ? Attr() : element;
  }
};

struct InsertDef final : ElementAccessDef, SizedResult {
  Value* shapedLike(Operation& op, unsigned) const override { return accessed(op); }
};

struct MemRefCopyDef final : RowDef, MemoryEffects {
  void verify(Operation& op, OpVerifier& check) const override {
    verifyCompatibleContents(op.operand(0), op.operand(1), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, op.as<CopyOp>().source()});
    effects.push_back({EffectKind::Write, op.as<CopyOp>().target()});
  }
};

}  // namespace

LoadOp LoadOp::create(Builder& builder, Value* buffer, ValueRange indices) {
  return builder.create<LoadOp>({.operands = concatenate({{buffer}, indices}),
                                 .resultTypes = {shapedTypeOf(buffer).elementType()}});
}

StoreOp StoreOp::create(Builder& builder, Value* value, Value* buffer, ValueRange indices) {
  return builder.create<StoreOp>({.operands = concatenate({{value, buffer}, indices})});
}

CopyOp CopyOp::create(Builder& builder, Value* source, Value* target) {
  return builder.create<CopyOp>({.operands = {source, target}});
}

void registerAccessOps(OpRegistry& registry) {
  std::vector<Property> hints = {optionalProperty("nontemporal", NodeKind::IntegerAttr),
                                 optionalProperty("alignment", NodeKind::IntegerAttr)};
  addRow<LoadOp, MemRefAccessDef>(registry,
                                  {.summary = "Reads one element of a buffer.",
                                   .pattern = "%element = op %memref[%indices]<attrs> : <type>",
                                   .properties = hints});
  addRow<StoreOp, MemRefAccessDef>(registry,
                                   {.summary = "Writes one element of a buffer.",
                                    .pattern = "op %element, %memref[%indices]<attrs> : <type>",
                                    .properties = hints});
  addRow<ExtractOp, ExtractDef>(registry,
                                {.summary = "One element of a tensor.",
                                 .pattern = "%element = op %tensor[%indices]<attrs> : <type>",
                                 .resultName = "extracted",
                                 .traits = Trait::NoMemoryEffects});
  addRow<InsertOp, InsertDef>(
      registry, {.summary = "A tensor with one element replaced.",
                 .pattern = "%same = op %element into %tensor[%indices]<attrs> : <type>",
                 .resultName = "inserted",
                 .traits = Trait::NoMemoryEffects});
  addRow<CopyOp, MemRefCopyDef>(registry,
                                {.summary = "Copies all elements of one buffer to another.",
                                 .pattern = "op %memref, %memref<attrs> : <type> to <type>"});
}

}  // namespace minir
