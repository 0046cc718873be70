// The ops that make a new tensor: from nothing, from scalars, or from a body that is asked for
// each element.
//
//   %a = tensor.empty(%n) : tensor<?xf32>
//   %b = tensor.splat %x[%n] : tensor<?xf32>
//   %c = tensor.from_elements %x, %y : tensor<2xf32>
//   %d = tensor.generate %n { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32>
//   %e = tensor.pad %c low[1] high[%n] { ... } : tensor<2xf32> to tensor<?xf32>
#include <algorithm>
#include <string>

#include "ir/dialects/shaped/definitions.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"

namespace minir {
namespace {

/// `{attributes} : tensor<...>`
ShapedType parseTensorResult(OpParser& parser, OpState& state) {
  parser.parseOptionalAttrDict(state);
  ShapedType type = kTensors.parseColonType(parser);
  state.resultTypes.push_back(type);
  return type;
}

void printTensorResult(const Operation& op, OpPrinter& printer) {
  printer.printAttrDict(op);
  printer << " : " << op.result()->type();
}

void verifyElementBody(const Operation& op, ShapedType type, const OpVerifier& check) {
  Block& body = check.singleBlock(op.region(), TensorYieldOp::kName);
  check.haveTypes(body.arguments(), std::vector<Type>(type.rank(), op.context().indexType()),
                  "body argument");
  verifyType(body.back()->operand(0), type.elementType(), "yielded element", check);
}

/// An op whose last operands are the sizes of the `?`s in its result.
template <class Handle>
struct SizedTensorDef : OpDef<Handle>, MayTrap, SizedResult {
  static ValueRange sizes(Operation& op) { return Handle{{&op}}.dynamicSizes(); }

  bool isAlwaysDefined(Operation& op) const override {
    return std::ranges::all_of(sizes(op), [](Value* size) { return constantInteger(size) >= 0; });
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return sizes(op)[shapedTypeOf(op.result()).dynamicDimIndex(dim)];
  }
  static ShapedType verifyResult(Operation& op, const OpVerifier& check) {
    ShapedType type = kTensors.rankedTypeOf(op.result(), check);
    verifyDynamicSizes(type, sizes(op), check);
    return type;
  }
};

struct EmptyDef final : SizedTensorDef<EmptyOp> {
  OpSpec spec() const override {
    return {.summary = "A tensor whose elements are undefined.",
            .operands = atLeast(0),
            .results = 1,
            .traits = Trait::NoMemoryEffects};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseIndices(parser, state, "(", ")");
    parseTensorResult(parser, state);
  }
  void print(EmptyOp empty, OpPrinter& printer) const override {
    printTensorResult(*empty, printer << '(' << empty.dynamicSizes() << ')');
  }
  void verify(EmptyOp empty, OpVerifier& check) const override { verifyResult(*empty, check); }
};

struct SplatDef final : SizedTensorDef<SplatOp> {
  OpSpec spec() const override {
    return {.summary = "A tensor whose elements are all one value.",
            .operands = atLeast(1),
            .results = 1,
            .traits = Trait::NoMemoryEffects};
  }
  std::string suggestName(Operation&, const Value&) const override { return "splat"; }

  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand element(parser, state);
    if (parser.at("[")) parseIndices(parser, state);
    element.resolve(parseTensorResult(parser, state).elementType());
  }
  void print(SplatOp splat, OpPrinter& printer) const override {
    printer << ' ' << splat.element();
    if (!splat.dynamicSizes().empty()) printer << '[' << splat.dynamicSizes() << ']';
    printTensorResult(*splat, printer);
  }
  void verify(SplatOp splat, OpVerifier& check) const override {
    verifyType(splat.element(), verifyResult(*splat, check).elementType(), "element", check);
  }
};

struct FromElementsDef final : OpDef<FromElementsOp> {
  OpSpec spec() const override {
    return {.summary = "A tensor of the given elements.",
            .operands = atLeast(0),
            .results = 1,
            .traits = Trait::Pure};
  }
  std::string suggestName(Operation&, const Value&) const override { return "from_elements"; }

  void parse(OpParser& parser, OpState& state) const override {
    std::vector<OperandName> elements = parser.parseOperandList();
    parser.resolve(elements, parseTensorResult(parser, state).elementType(), state);
  }
  void print(FromElementsOp list, OpPrinter& printer) const override {
    printTensorResult(*list, printer << ' ' << list.elements());
  }
  void verify(FromElementsOp list, OpVerifier& check) const override {
    ShapedType type = kTensors.typeOf(list->result(), check);
    if (type.numElements() != std::ssize(list.elements()))
      check.fail("cannot make `{}` from {}", type, counted(list->numOperands(), "element"));
    for (Value* element : list.elements())
      verifyType(element, type.elementType(), "element", check);
  }
};

struct GenerateDef final : SizedTensorDef<GenerateOp> {
  OpSpec spec() const override {
    return {.summary = "A tensor whose elements are computed from their indices.",
            .operands = atLeast(0),
            .results = 1,
            .regions = 1,
            .traits = Trait::SingleBlock | Trait::NoMemoryEffects | Trait::RecursiveEffects};
  }
  std::string suggestName(Operation&, const Value& value) const override {
    return value.isBlockArgument() ? "" : "generated";
  }

  void parse(OpParser& parser, OpState& state) const override {
    parser.resolve(parser.parseOperandList(), parser.context().indexType(), state);
    parser.parseRegion(state.addRegion());
    parseTensorResult(parser, state);
  }
  void print(GenerateOp generate, OpPrinter& printer) const override {
    printer << ' ' << generate.dynamicSizes() << ' ';
    printer.printRegion(generate->region());
    printTensorResult(*generate, printer);
  }
  void verify(GenerateOp generate, OpVerifier& check) const override {
    verifyElementBody(*generate, verifyResult(*generate, check), check);
  }
};

struct PadDef final : OpDef<PadOp>, MayTrap {
  OpSpec spec() const override {
    return {.summary = "A tensor with computed elements added around it.",
            .operands = atLeast(1),
            .results = 1,
            .regions = 1,
            .traits = Trait::SingleBlock | Trait::NoMemoryEffects | Trait::RecursiveEffects,
            .properties = {requiredProperty("static_low", NodeKind::DenseArrayAttr),
                           requiredProperty("static_high", NodeKind::DenseArrayAttr),
                           optionalProperty("nofold", NodeKind::UnitAttr)},
            .segments = 3};
  }
  std::string suggestName(Operation&, const Value& value) const override {
    return value.isBlockArgument() ? "" : "padded";
  }

  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand source(parser, state);
    state.endSegment();
    parseFlag(parser, state, "nofold", PadOp::kNoFold);
    for (unsigned slot : {PadOp::kStaticLow, PadOp::kStaticHigh}) {
      parser.expect(slot == PadOp::kStaticLow ? "low" : "high");
      state.properties[slot] = parseMixedList(parser, state);
      state.endSegment();
    }
    parser.parseRegion(state.addRegion());
    parseConversion(parser, state, source);
  }
  void print(PadOp pad, OpPrinter& printer) const override {
    printer << ' ' << pad.source() << (pad->property(PadOp::kNoFold) ? " nofold" : "");
    printMixedList(printer << " low", pad.low());
    printMixedList(printer << " high", pad.high());
    printer << ' ';
    printer.printRegion(pad->region());
    printConversion(*pad, printer, {"static_low", "static_high", "nofold"});
  }
  void verify(PadOp pad, OpVerifier& check) const override {
    check.that(pad->segment(0).size() == 1, "needs one source");
    ShapedType source = kTensors.rankedTypeOf(pad.source(), check);
    ShapedType result = kTensors.rankedTypeOf(pad->result(), check);
    verifySameElementType(source, result, check);
    check.that(source.rank() == result.rank(), "cannot change the rank of `{}`", source);
    for (unsigned slot : {PadOp::kStaticLow, PadOp::kStaticHigh})
      verifyMixedList(pad->property(slot), pad->segment(slot + 1), source.rank(), "width", check);
    std::vector<MixedIndex> low = pad.low();
    std::vector<MixedIndex> high = pad.high();
    for (unsigned dim = 0; dim < source.rank(); ++dim) {
      int64_t size = staticSum(source.shape()[dim], staticSum(low[dim].number, high[dim].number));
      check.that(size == kDynamic || size == result.shape()[dim],
                 "gives dimension {} the size {}, unlike `{}`", dim, size, result);
    }
    verifyElementBody(*pad, result, check);
  }

  bool isAlwaysDefined(Operation& op) const override {
    auto isWidth = [](MixedIndex width) { return width.number >= 0; };
    return shapedTypeOf(view(op).source()).hasStaticShape() &&
           std::ranges::all_of(view(op).low(), isWidth) &&
           std::ranges::all_of(view(op).high(), isWidth);
  }
};

struct TensorYieldDef final : OpDef<TensorYieldOp> {
  OpSpec spec() const override {
    return {.summary = "Gives `tensor.generate` or `tensor.pad` one element.",
            .operands = 1,
            .traits = Trait::Terminator | Trait::Pure,
            .parents = {GenerateOp::kName, PadOp::kName}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand element(parser, state);
    parser.parseOptionalAttrDict(state);
    element.resolve(parser.parseColonType());
  }
  void print(TensorYieldOp yield, OpPrinter& printer) const override {
    printer << ' ' << yield.element();
    printer.printAttrDict(*yield);
    printer << " : " << yield.element()->type();
  }
};

}  // namespace

std::vector<MixedIndex> PadOp::low() const {
  return mixedList(op->property(kStaticLow), op->segment(1));
}

std::vector<MixedIndex> PadOp::high() const {
  return mixedList(op->property(kStaticHigh), op->segment(2));
}

void registerNewTensorOps(OpRegistry& registry) {
  registry.add<EmptyDef>();
  registry.add<SplatDef>();
  registry.add<FromElementsDef>();
  registry.add<GenerateDef>();
  registry.add<PadDef>();
  registry.add<TensorYieldDef>();
}

}  // namespace minir
