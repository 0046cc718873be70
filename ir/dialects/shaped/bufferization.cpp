// The ops at the border between tensors, which are values, and buffers, which are places.
//
//   %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
//   %n = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
//
// Their effects keep other passes from treating a place as a value. `to_tensor` reads, so it stays
// behind a store. `alloc_tensor`, and a `to_buffer` whose result may be written, allocate, so that
// two of them are never merged into one.
#include "ir/dialects/bufferization.h"

#include "ir/dialects/shaped/definitions.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"

namespace minir {
namespace {

void verifySameContents(ShapedType a, ShapedType b, const OpVerifier& check) {
  verifySameElementType(a, b, check);
  check.that(tensorTypeOf(a) == tensorTypeOf(b), "needs one shape, but has `{}` and `{}`", a, b);
}

// The properties of these ops are all flags, written as keywords in the order of their slots.

void parseBorderFlags(OpParser& parser, OpState& state) {
  for (unsigned slot = 0; slot < state.properties.size(); ++slot)
    parseFlag(parser, state, state.kind->spec.properties[slot].name, slot);
}

/// Returns the names of all flags, which the attribute dictionary is to leave out.
std::vector<std::string_view> printBorderFlags(const Operation& op, OpPrinter& printer) {
  std::vector<std::string_view> names =
      mapToVector(op.kind().spec.properties, [](const Property& flag) { return flag.name; });
  for (unsigned slot = 0; slot < names.size(); ++slot)
    if (op.property(slot)) printer << ' ' << names[slot];
  return names;
}

/// `%operand flags : from to to`
template <class Handle>
struct BorderConversionDef : OpDef<Handle>, MemoryEffects, SizedResult {
  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand source(parser, state);
    parseBorderFlags(parser, state);
    parseConversion(parser, state, source);
  }
  void print(Handle handle, OpPrinter& printer) const override {
    printer << ' ' << handle->operand(0);
    printConversion(*handle, printer, printBorderFlags(*handle, printer));
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(0); }
};

struct ToTensorDef final : BorderConversionDef<ToTensorOp> {
  OpSpec spec() const override {
    return {.summary = "The contents of a buffer, as a tensor.",
            .operands = 1,
            .results = 1,
            .properties = {optionalProperty("restrict", NodeKind::UnitAttr),
                           optionalProperty("writable", NodeKind::UnitAttr)}};
  }
  void verify(ToTensorOp op, OpVerifier& check) const override {
    ShapedType buffer = kMemRefs.typeOf(op.buffer(), check);
    verifySameContents(buffer, kTensors.typeOf(op->result(), check), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, view(op).buffer()});
  }
};

struct ToBufferDef final : BorderConversionDef<ToBufferOp> {
  OpSpec spec() const override {
    return {.summary = "The buffer of a tensor.",
            .operands = 1,
            .results = 1,
            .properties = {optionalProperty("read_only", NodeKind::UnitAttr)}};
  }
  void verify(ToBufferOp op, OpVerifier& check) const override {
    ShapedType tensor = kTensors.typeOf(op.tensor(), check);
    verifySameContents(tensor, kMemRefs.typeOf(op->result(), check), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (!view(op).isReadOnly()) effects.push_back({EffectKind::Allocate, op.result()});
  }
};

struct CloneDef final : BorderConversionDef<CloneOp>, Allocation {
  OpSpec spec() const override {
    return {.summary = "A new buffer with the contents of another.", .operands = 1, .results = 1};
  }
  void verify(CloneOp clone, OpVerifier& check) const override {
    ShapedType source = kMemRefs.typeOf(clone.source(), check);
    ShapedType result = kMemRefs.typeOf(clone->result(), check);
    verifyCompatibleContents(source, result, check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, view(op).source()});
    effects.push_back({EffectKind::Allocate, op.result()});
    effects.push_back({EffectKind::Write, op.result()});
  }
  bool isOnStack(Operation&) const override { return false; }
  ValueRange dynamicSizes(Operation&) const override { return {}; }
  bool isUninitialised(Operation&) const override { return false; }
};

/// The lists of operands are the sizes, the tensor to copy, and a hint for sparse tensors.
struct AllocTensorDef final : OpDef<AllocTensorOp>, MemoryEffects, SizedResult {
  OpSpec spec() const override {
    return {.summary = "A tensor that is to get a buffer of its own.",
            .operands = atLeast(0),
            .results = 1,
            .properties = {anyProperty("memory_space", /*required=*/false)},
            .segments = 3};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseIndices(parser, state, "(", ")");
    state.endSegment();
    std::optional<UntypedOperand> copy;
    if (parser.accept("copy")) {
      parser.expect("(");
      copy.emplace(parser, state);
      parser.expect(")");
    }
    state.endSegment();
    if (parser.accept("size_hint")) {
      parser.expect("=");
      parser.resolve(parser.parseOperand(), parser.context().indexType(), state);
    }
    state.endSegment();
    parser.parseOptionalAttrDict(state);
    state.resultTypes.push_back(kTensors.parseColonType(parser));
    if (copy) copy->resolve(state.resultTypes.front());
  }
  void print(AllocTensorOp alloc, OpPrinter& printer) const override {
    printer << '(' << alloc.dynamicSizes() << ')';
    if (alloc.copy()) printer << " copy(" << alloc.copy() << ')';
    if (ValueRange hint = alloc->segment(2); !hint.empty()) printer << " size_hint=" << hint;
    printer.printAttrDict(*alloc);
    printer << " : " << alloc->result()->type();
  }
  void verify(AllocTensorOp alloc, OpVerifier& check) const override {
    ShapedType type = kTensors.typeOf(alloc->result(), check);
    check.that(alloc->segment(1).size() <= 1 && alloc->segment(2).size() <= 1,
               "takes at most one tensor to copy, and one size hint");
    check.areIndices(alloc->segment(2));
    if (alloc.copy()) {
      check.that(alloc.dynamicSizes().empty(), "takes sizes or a tensor to copy, but not both");
      verifyType(alloc.copy(), type, "copied tensor", check);
    } else {
      verifyDynamicSizes(kTensors.rankedTypeOf(alloc->result(), check), alloc.dynamicSizes(),
                         check);
    }
  }

  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Allocate, op.result()});
  }
  Value* shapedLike(Operation& op, unsigned) const override { return view(op).copy(); }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    if (view(op).copy()) return std::nullopt;
    return op.operand(shapedTypeOf(op.result()).dynamicDimIndex(dim));
  }
};

struct MaterializeDef final : OpDef<MaterializeInDestinationOp>, MemoryEffects, SizedResult {
  OpSpec spec() const override {
    return {.summary = "Puts a tensor into a buffer, or into the future buffer of another tensor.",
            .operands = 2,
            .results = atLeast(0),
            .properties = {optionalProperty("restrict", NodeKind::UnitAttr),
                           optionalProperty("writable", NodeKind::UnitAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName source = parser.parseOperand();
    parser.expect("in");
    parseBorderFlags(parser, state);
    OperandName dest = parser.parseOperand();
    parser.parseOptionalAttrDict(state);
    auto type = parser.parseColonType<FunctionType>("a function type");
    parser.resolve(Span<OperandName>{source, dest}, type.inputs(), state);
    state.resultTypes = toVector(type.results());
  }
  void print(MaterializeInDestinationOp op, OpPrinter& printer) const override {
    printer << ' ' << op.source() << " in";
    std::vector<std::string_view> flags = printBorderFlags(*op, printer);
    printer << ' ' << op.dest();
    printer.printAttrDict(*op, flags);
    printer << " : ";
    printer.printFunctionalType(op->operands().types(), op->results().types());
  }
  void verify(MaterializeInDestinationOp op, OpVerifier& check) const override {
    ShapedType source = kTensors.typeOf(op.source(), check);
    ShapedType dest = shapedTypeOf(op.dest());
    if (dest.is<MemRefType>()) {
      check.that(op->numResults() == 0, "has no result if its destination is a memref");
      check.that(op.isWritable(), "needs `writable` if its destination is a memref");
    } else {
      check.that(dest.is<TensorType>(), "needs a tensor or memref as its destination, not `{}`",
                 op.dest()->type());
      check.haveTypes(op->results(), {dest}, "result");
      check.that(!op.isRestrict() && !op.isWritable(),
                 "takes `restrict` and `writable` only if its destination is a memref");
    }
    check.that(source.hasRank() == dest.hasRank(), "has a rank in only one of `{}` and `{}`",
               source, dest);
    verifyCompatibleContents(source, dest, check);
  }

  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (op.numResults() == 0) effects.push_back({EffectKind::Write, view(op).dest()});
  }
  Value* shapedLike(Operation& op, unsigned) const override { return view(op).dest(); }
};

}  // namespace

TensorType tensorTypeOf(ShapedType buffer) {
  return buffer.hasRank() ? TensorType::get(buffer.shape(), buffer.elementType())
                          : TensorType::getUnranked(buffer.elementType());
}

CloneOp CloneOp::create(Builder& builder, Type type, Value* source) {
  return builder.create<CloneOp>({.operands = {source}, .resultTypes = {type}});
}

ToBufferOp ToBufferOp::create(Builder& builder, Type type, Value* tensor, bool isReadOnly) {
  return builder.create<ToBufferOp>({.operands = {tensor},
                                     .resultTypes = {type},
                                     .properties = {flagAttr(builder.context(), isReadOnly)}});
}

ToTensorOp ToTensorOp::create(Builder& builder, Type type, Value* buffer, bool isRestrict,
                              bool isWritable) {
  Context& context = builder.context();
  return builder.create<ToTensorOp>(
      {.operands = {buffer},
       .resultTypes = {type},
       .properties = {flagAttr(context, isRestrict), flagAttr(context, isWritable)}});
}

void registerBufferizationOps(OpRegistry& registry) {
  registry.add<AllocTensorDef>();
  registry.add<CloneDef>();
  registry.add<MaterializeDef>();
  registry.add<ToBufferDef>();
  registry.add<ToTensorDef>();
}

}  // namespace minir
