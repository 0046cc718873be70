// Reading and writing elements: one at a time in a memref or tensor, or all of a buffer at once.
//
//   %x = memref.load %m[%i] : memref<4xf32>        %x = tensor.extract %t[%i] : tensor<4xf32>
//   memref.store %x, %m[%i] : memref<4xf32>        %u = tensor.insert %x into %t[%i] :
//   tensor<4xf32> memref.copy %m, %n : memref<4xf32> to memref<4xf32>
#include <string>

#include "ir/dialects/memref.h"
#include "ir/dialects/shaped/definitions.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"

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
struct ElementAccessDef : OpDefinition, IndexedAccess, MayTrap {
  ElementAccessDef(ShapedKind kind, bool writes) : kind(kind), writes(writes) {}
  ShapedKind kind;
  bool writes;

  void parse(OpParser& parser, OpState& state) const override {
    std::optional<UntypedOperand> value;
    if (writes) {
      value.emplace(parser, state);
      parser.expect(kind.isMemRef() ? "," : "into");
    }
    UntypedOperand shaped(parser, state);
    parseIndices(parser, state);
    parser.parseOptionalAttrDict(state);
    ShapedType type = kind.parseColonType(parser);
    shaped.resolve(type);
    if (value) value->resolve(type.elementType());
    if (state.kind->spec.results.count > 0)
      state.resultTypes.push_back(writes ? type : type.elementType());
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    if (writes) printer << ' ' << storedValue(op) << (kind.isMemRef() ? "," : " into");
    printer << ' ' << accessed(op) << '[' << indices(op) << ']';
    printAttributes(op, printer);
    printer << " : " << accessed(op)->type();
  }
  virtual void printAttributes(Operation& op, OpPrinter& printer) const {
    printer.printAttrDict(op);
  }
  void verifyOp(Operation& op, OpVerifier& check) const override {
    ShapedType type = kind.rankedTypeOf(accessed(op), check);
    verifySubscripts(type, indices(op), check);
    verifyType(writes ? storedValue(op) : op.result(), type.elementType(), "element", check);
  }

  Value* accessed(Operation& op) const final { return op.operand(writes ? 1 : 0); }
  ValueRange indices(Operation& op) const final { return op.operands().dropFront(writes ? 2 : 1); }
  Value* storedValue(Operation& op) const final { return writes ? op.operand(0) : nullptr; }
  bool isAlwaysDefined(Operation& op) const override {
    // A buffer may also have been freed.
    return !kind.isMemRef() && constantPosition(shapedTypeOf(accessed(op)), indices(op));
  }
};

struct MemRefAccessDef : ElementAccessDef, MemoryEffects {
  enum Slot : unsigned { kNonTemporal, kAlignment };
  explicit MemRefAccessDef(bool writes) : ElementAccessDef(kMemRefs, writes) {}

  OpSpec spec() const override {
    return {
        .summary = writes ? "Writes one element of a buffer." : "Reads one element of a buffer.",
        .operands = atLeast(writes ? 2 : 1),
        .results = writes ? 0U : 1U,
        .properties = {optionalProperty("nontemporal", NodeKind::IntegerAttr),
                       optionalProperty("alignment", NodeKind::IntegerAttr)}};
  }
  void printAttributes(Operation& op, OpPrinter& printer) const override {
    auto nonTemporal = op.property(kNonTemporal).as<IntegerAttr>();
    if (nonTemporal && nonTemporal.value() == 0)
      printer.printAttrDict(op, {"nontemporal"});
    else
      printer.printAttrDict(op);
  }
  void verifyOp(Operation& op, OpVerifier& check) const override {
    ElementAccessDef::verifyOp(op, check);
    verifyAlignment(op.property(kAlignment), check);
    Attr nonTemporal = op.property(kNonTemporal);
    check.that(!nonTemporal || nonTemporal.type().isSignlessInteger(1),
               "needs `nontemporal` to be true or false");
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({writes ? EffectKind::Write : EffectKind::Read, accessed(op)});
  }
};

struct ExtractDef : ElementAccessDef {
  ExtractDef() : ElementAccessDef(kTensors, /*writes=*/false) {}

  OpSpec spec() const override {
    return {.summary = "One element of a tensor.",
            .operands = atLeast(1),
            .results = 1,
            .traits = Trait::NoMemoryEffects};
  }
  std::string suggestName(Operation&, const Value&) const override { return "extracted"; }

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

struct InsertDef : ElementAccessDef, SizedResult {
  InsertDef() : ElementAccessDef(kTensors, /*writes=*/true) {}

  OpSpec spec() const override {
    return {.summary = "A tensor with one element replaced.",
            .operands = atLeast(2),
            .results = 1,
            .traits = Trait::NoMemoryEffects};
  }
  std::string suggestName(Operation&, const Value&) const override { return "inserted"; }

  void verifyOp(Operation& op, OpVerifier& check) const override {
    ElementAccessDef::verifyOp(op, check);
    verifyType(op.result(), accessed(op)->type(), "result", check);
  }
  Value* shapedLike(Operation& op, unsigned) const override { return accessed(op); }
};

struct MemRefCopyDef final : OpDef<CopyOp>, MemoryEffects {
  OpSpec spec() const override {
    return {.summary = "Copies all elements of one buffer to another.", .operands = 2};
  }

  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand source(parser, state);
    parser.expect(",");
    UntypedOperand target(parser, state);
    parser.parseOptionalAttrDict(state);
    source.resolve(parser.parseColonType());
    parser.expect("to");
    target.resolve(parser.parseType());
  }
  void print(CopyOp copy, OpPrinter& printer) const override {
    printer << ' ' << copy->operands();
    printer.printAttrDict(*copy);
    printer << " : " << copy.source()->type() << " to " << copy.target()->type();
  }
  void verify(CopyOp copy, OpVerifier& check) const override {
    ShapedType source = kMemRefs.typeOf(copy.source(), check);
    ShapedType target = kMemRefs.typeOf(copy.target(), check);
    verifyCompatibleContents(source, target, check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, view(op).source()});
    effects.push_back({EffectKind::Write, view(op).target()});
  }
};

std::vector<Value*> withIndices(std::vector<Value*> operands, ValueRange indices) {
  append(operands, indices);
  return operands;
}

}  // namespace

LoadOp LoadOp::create(Builder& builder, Value* buffer, ValueRange indices) {
  return builder.create<LoadOp>({.operands = withIndices({buffer}, indices),
                                 .resultTypes = {shapedTypeOf(buffer).elementType()}});
}

StoreOp StoreOp::create(Builder& builder, Value* value, Value* buffer, ValueRange indices) {
  return builder.create<StoreOp>({.operands = withIndices({value, buffer}, indices)});
}

CopyOp CopyOp::create(Builder& builder, Value* source, Value* target) {
  return builder.create<CopyOp>({.operands = {source, target}});
}

void registerAccessOps(OpRegistry& registry) {
  registry.add<Twin<LoadOp, MemRefAccessDef>>(/*writes=*/false);
  registry.add<Twin<StoreOp, MemRefAccessDef>>(/*writes=*/true);
  registry.add<Twin<ExtractOp, ExtractDef>>();
  registry.add<Twin<InsertOp, InsertDef>>();
  registry.add<MemRefCopyDef>();
}

}  // namespace minir
