// The structured ops whose name implies their maps and their body.
//
//   linalg.matmul ins(%a, %b : memref<2x3xi8>, memref<3x4xi8>) outs(%c : memref<2x4xi32>)
//
// is read as an op with this body, which only the generic form shows:
//
//   ^bb0(%x: i8, %y: i8, %sum: i32):
//     linalg.yield %sum + extsi(%x) * extsi(%y)
#include "ir/dialects/arith.h"
#include "ir/dialects/shaped/structured_def.h"

namespace minir {
namespace {

constexpr std::string_view kSignedCast = "linalg.type_fn<cast_signed>";
constexpr std::string_view kUnsignedCast = "linalg.type_fn<cast_unsigned>";

bool isCastSpelled(Attr cast, std::string_view spelling) {
  return cast.is<DialectAttr>() && cast.as<DialectAttr>().spelling() == spelling;
}

std::optional<Opcode> elementConversion(Type from, Type to, bool isUnsigned) {
  if (to.is<IntegerType>()) {
    if (from.isFloat()) return isUnsigned ? Opcode::FPToUI : Opcode::FPToSI;
    if (from.isIndex()) return Opcode::IndexCast;
    if (!from.is<IntegerType>()) return std::nullopt;
    if (from.bitWidth() > to.bitWidth()) return Opcode::TruncI;
    return isUnsigned ? Opcode::ExtUI : Opcode::ExtSI;
  }
  if (!to.isFloat()) return std::nullopt;
  if (from.is<IntegerType>()) return isUnsigned ? Opcode::UIToFP : Opcode::SIToFP;
  if (!from.isFloat() || from.bitWidth() == to.bitWidth()) return std::nullopt;
  return from.bitWidth() > to.bitWidth() ? Opcode::TruncF : Opcode::ExtF;
}

/// The names of the ops that multiply and add elements of this type.
std::pair<std::string_view, std::string_view> multiplyAndAddOps(Type type) {
  if (type.is<ComplexType>()) return {"complex.mul", "complex.add"};
  if (type.isFloat()) return {opName(Opcode::MulF), opName(Opcode::AddF)};
  if (type.isSignlessInteger(1)) return {opName(Opcode::AndI), opName(Opcode::OrI)};
  return {opName(Opcode::MulI), opName(Opcode::AddI)};
}

/// Gives the result of an op with that name, operands and result type.
using BodyStep = FunctionRef<Value*(std::string_view name, ValueRange operands, Type type)>;

/// Goes through the ops that a body has to have, and returns the value to yield. The inputs are
/// converted to the type of the output. One is then yielded; two are multiplied and added to it.
Value* traceNamedBody(const Block& body, Location loc, Attr cast, BodyStep step) {
  Value* output = body.arguments().back();
  Type type = output->type();
  std::vector<Value*> inputs = mapToVector(body.arguments().dropBack(), [&](Value* input) {
    if (input->type() == type) return input;
    std::optional<Opcode> opcode =
        elementConversion(input->type(), type, isCastSpelled(cast, kUnsignedCast));
    if (!opcode) fail(loc, "cannot convert elements from `{}` to `{}`", input->type(), type);
    return step(opName(*opcode), {input}, type);
  });
  if (inputs.size() == 1) return inputs.front();
  auto [multiply, add] = multiplyAndAddOps(type);
  return step(add, {output, step(multiply, inputs, type)}, type);
}

void buildNamedBody(Block& body, Location loc, Attr cast) {
  Builder builder(body.context(), loc);
  builder.setPlace(body, nullptr);
  auto build = [&](std::string_view name, ValueRange operands, Type type) {
    return builder.create(name, {.operands = operands, .resultTypes = {type}})->result();
  };
  builder.create<LinalgYieldOp>({.operands = {traceNamedBody(body, loc, cast, build)}});
}

/// The generic form can give any body, but the custom syntax would silently lose another one.
void verifyNamedBody(Operation& op, const OpVerifier& check) {
  Block& body = op.region().front();
  Operation* next = body.front();
  auto require = [&](bool holds) {
    check.that(holds, "has another body than its name implies; use `linalg.generic`");
  };
  auto match = [&](std::string_view name, ValueRange operands, Type type) {
    require(next->name() == name && next->operands() == operands && next->numResults() == 1 &&
            next->result()->type() == type);
    return std::exchange(next, next->next())->result();
  };
  Value* yielded = traceNamedBody(body, op.loc(), op.attr("cast"), match);
  require(next == body.back() && next->operand(0) == yielded);
}

struct NamedStructuredDef : StructuredDef {
  explicit NamedStructuredDef(int64_t numInputs) : numInputs(numInputs) {}
  int64_t numInputs;

  static Property castProperty() { return optionalProperty("cast", NodeKind::DialectAttr); }

  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    parseOperandLists(parser, state);
    parser.parseOptionalAttrDict(state);
    state.resultTypes = parser.parseOptionalArrowTypes();
    if (state.segmentSizes != std::vector<int64_t>{numInputs, 1})
      fail(state.loc, "`{}` needs {} and 1 output", name(), counted(numInputs, "input"));
    Block& block = *Block::create(parser.context());
    block.moveTo(state.addRegion());
    for (Value* operand : state.operands)
      block.addArgument(structuredElementType(operand), state.loc);
    int castSlot = state.kind->propertyIndex("cast");
    buildNamedBody(block, state.loc, castSlot < 0 ? Attr() : state.properties[castSlot]);
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    // MLIR caches the maps in this attribute, and shows it in generic form.
    printer.printAttrDict(op, {"indexing_maps", "linalg.memoized_indexing_maps"});
    printOperandLists(op, printer);
    printer.printOptionalArrowTypes(op.results().types());
  }
  void verifyOp(Operation& op, OpVerifier& check) const override {
    StructuredDef::verifyOp(op, check);
    verifyNamedBody(op, check);
  }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    if (std::ssize(inputs(op)) != numInputs || outputs(op).size() != 1)
      check.fail("needs {} and 1 output", counted(numInputs, "input"));
    Attr cast = op.attr("cast");
    check.that(!cast || isCastSpelled(cast, kSignedCast) || isCastSpelled(cast, kUnsignedCast),
               "needs `#{}` or `#{}` as its cast, not `{}`", kSignedCast, kUnsignedCast, cast);
  }
};

/// A parallel loop for each dimension of the output. An input with no dimensions is broadcast.
struct PointwiseDef : NamedStructuredDef {
  PointwiseDef() : NamedStructuredDef(1) {}

  static unsigned numLoops(Operation& op) { return shapedTypeOf(op.operand(1)).rank(); }
  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    AffineMap identity = AffineMap::getIdentity(op.context(), numLoops(op));
    return {structuredShape(op.operand(0)).empty() ? identity.withResults({}) : identity, identity};
  }
  std::vector<IteratorType> iteratorTypes(Operation& op) const override {
    return std::vector<IteratorType>(numLoops(op), IteratorType::Parallel);
  }
};

struct FillDef : PointwiseDef {
  OpSpec spec() const override { return structuredSpec("Sets all elements to one value.", {}); }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    PointwiseDef::verifyForm(op, check);
    verifyType(op.operand(0), structuredElementType(op.operand(1)), "value", check);
  }
};

struct LinalgCopyDef : PointwiseDef {
  OpSpec spec() const override {
    return structuredSpec("Copies all elements, converting their type.", {castProperty()});
  }
};

/// `(i, k)`, `(k, j)` and `(i, j)`, of the loops `(i, j, k)`.
std::vector<AffineMap> plainMatmulMaps(Context& context) {
  auto map = [&](unsigned row, unsigned column) {
    return AffineMap::get(context, 3, 0, {affineDim(context, row), affineDim(context, column)});
  };
  return {map(0, 2), map(2, 1), map(0, 1)};
}

/// Other maps than the plain ones transpose or broadcast an input.
struct MatmulDef : NamedStructuredDef {
  MatmulDef() : NamedStructuredDef(2) {}

  OpSpec spec() const override {
    return structuredSpec("Adds the product of two matrices to a third.",
                          {optionalProperty("indexing_maps", NodeKind::ArrayAttr), castProperty()});
  }

  void parse(OpParser& parser, OpState& state) const override {
    Attr& maps = state.properties[MatmulOp::kIndexingMaps];
    if (parser.accept("indexing_maps")) {
      parser.expect("=");
      maps = parser.parseAttr();
    }
    NamedStructuredDef::parse(parser, state);
    std::vector<AffineMap> plain = plainMatmulMaps(parser.context());
    if (!maps) maps = ArrayAttr::get(parser.context(), {plain[0], plain[1], plain[2]});
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    if (indexingMaps(op) != plainMatmulMaps(op.context()))
      printer << " indexing_maps = " << op.property(MatmulOp::kIndexingMaps);
    NamedStructuredDef::printOp(op, printer);
  }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    NamedStructuredDef::verifyForm(op, check);
    if (Attr maps = op.property(MatmulOp::kIndexingMaps)) verifyIndexingMapList(maps, check);
    std::vector<AffineMap> maps = indexingMaps(op);
    std::vector<AffineMap> plain = plainMatmulMaps(op.context());
    check.that(maps.size() == plain.size(), "needs 3 indexing maps, but has {}", maps.size());
    for (unsigned input : {0, 1}) {
      Span<AffineExpr> subscripts = maps[input].results();
      bool isBroadcast = subscripts == Span<AffineExpr>{affineDim(op.context(), 2)};
      check.that(isBroadcast || std::ranges::is_permutation(subscripts, plain[input].results()),
                 "has `{}` for input {}, which is not `{}`, its transpose or a broadcast",
                 maps[input], input, plain[input]);
    }
  }

  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    Attr maps = op.property(MatmulOp::kIndexingMaps);
    return maps ? loadIndexingMaps(maps) : plainMatmulMaps(op.context());
  }
  std::vector<IteratorType> iteratorTypes(Operation&) const override {
    return {IteratorType::Parallel, IteratorType::Parallel, IteratorType::Reduction};
  }
};

}  // namespace

void registerNamedLinalgOps(OpRegistry& registry) {
  registry.add<StructuredDefOf<FillOp, FillDef>>();
  registry.add<StructuredDefOf<LinalgCopyOp, LinalgCopyDef>>();
  registry.add<StructuredDefOf<MatmulOp, MatmulDef>>();
}

}  // namespace minir
