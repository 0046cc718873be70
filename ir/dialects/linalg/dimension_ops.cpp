// The structured ops whose maps follow from the rank of their operands and a list of dimensions.
//
//   linalg.map { arith.addf } ins(%a, %b) outs(%c)                   c[i, j] = a[i, j] + b[i, j]
//   linalg.reduce { arith.addf } ins(%a) outs(%v) dimensions = [1]   v[i] = v[i] + a[i, j]
//   linalg.transpose ins(%a) outs(%t) permutation = [1, 0]           t[i, j] = a[j, i]
//   linalg.broadcast ins(%v) outs(%a) dimensions = [1]               a[i, j] = v[i]
//
// The first two take any body. The braces are the short form of a body that is one op.
#include <algorithm>
#include <string>

#include "ir/dialects/linalg/formula.h"
#include "ir/dialects/linalg/named_def.h"

namespace minir {
namespace {

struct DimensionOpRow {
  std::string_view name;
  std::string_view summary;
  std::string_view resultName;
  std::string_view listName;  ///< That of its one property, if it has one.
};

/// The identity map without the subscripts at these positions.
AffineMap identityWithout(Context& context, unsigned rank, Span<int64_t> positions) {
  SmallVector<AffineExpr> kept;
  for (unsigned dim = 0; dim < rank; ++dim)
    if (!contains(positions, dim)) kept.push_back(affineDim(context, dim));
  return AffineMap::get(context, rank, 0, kept);
}

struct DimensionOpDef : StructuredDef {
  explicit DimensionOpDef(const DimensionOpRow& row) : row(row) {}
  DimensionOpRow row;

  /// These ops have no segments: the number of operands says where the outputs start.
  virtual size_t numOutputs(size_t /*numOperands*/) const { return 1; }
  virtual unsigned numLoops(Operation& op) const { return rankOfLastOutput(op); }

  std::string_view name() const final { return row.name; }
  OpSpec spec() const override {
    OpSpec spec = structuredSpec(row.summary, {});
    if (!row.listName.empty())
      spec.properties = {requiredProperty(row.listName, NodeKind::DenseArrayAttr)};
    spec.operands = atLeast(row.listName.empty() ? 1 : 2);
    spec.segments = 0;
    return spec;
  }
  std::string suggestName(Operation& op, const Value& value) const final {
    if (value.isBlockArgument()) return value.index() < inputs(op).size() ? "in" : "init";
    return std::string(value.index() == 0 ? row.resultName : "");
  }
  UseRange inputs(Operation& op) const final {
    return op.uses().first(op.numOperands() - numOutputs(op.numOperands()));
  }
  UseRange outputs(Operation& op) const final {
    return op.uses().last(numOutputs(op.numOperands()));
  }
  std::vector<IteratorType> iteratorTypes(Operation& op) const override {
    return std::vector<IteratorType>(numLoops(op), IteratorType::Parallel);
  }
  static Span<int64_t> listOf(Operation& op) {
    return op.property(0).as<DenseArrayAttr>().values();
  }

  /// `ins(...) outs(...) name = [...] {attrs}`. The results are implied.
  void parseOperandsAndList(OpParser& parser, OpState& state) const {
    parser.parseOptionalAttrDict(state);
    parseOperandLists(parser, state);
    auto given = static_cast<size_t>(std::exchange(state.segmentSizes, {}).back());
    if (given == 0 || given != numOutputs(state.operands.size()))
      fail(state.loc, "`{}` cannot have {} and {}", name(),
           counted(state.operands.size() - given, "input"), counted(given, "output"));
    for (Value* output : ValueRange(state.operands).takeBack(given))
      if (output->type().is<TensorType>()) state.resultTypes.push_back(output->type());
    if (!row.listName.empty()) {
      parser.expect(row.listName);
      parser.expect("=");
      SmallVector<int64_t> list;
      parser.parseList("[", "]", [&] { list.push_back(parser.parseInteger()); });
      state.properties[0] = DenseArrayAttr::getI64(parser.context(), list);
    }
    parser.parseOptionalAttrDict(state);
  }
  void printOperandsAndList(Operation& op, OpPrinter& printer) const {
    printOperandLists(op, printer);
    if (!row.listName.empty()) {
      printer << ' ' << row.listName << " = [";
      printer.printList(listOf(op), [&](int64_t entry) { printer << entry; });
      printer << "] ";
    }
    printOtherAttrs(printer, op);
  }

  void verifyForm(Operation& op, OpVerifier& check) const override {
    for (Value* operand : op.operands())
      check.that(operand->type().is<TensorType>() || operand->type().is<MemRefType>(),
                 "needs tensors or memrefs, not `{}`", operand->type());
    if (row.listName.empty()) return;
    check.that(op.property(0).as<DenseArrayAttr>().elementType().isSignlessInteger(64),
               "needs `{}` to be an array of `i64`", row.listName);
    SmallVector<bool> isListed(numLoops(op));
    for (int64_t dim : listOf(op)) {
      if (dim < 0 || dim >= std::ssize(isListed))
        check.fail("has {} in `{}`, but only {}", dim, row.listName,
                   counted(isListed.size(), "dimension"));
      check.that(!std::exchange(isListed[dim], true), "has {} twice in `{}`", dim, row.listName);
    }
  }

  /// Unlike other structured ops, these do not let a `?` stand for a size that is static elsewhere.
  void verifyOp(Operation& op, OpVerifier& check) const override {
    StructuredDef::verifyOp(op, check);
    std::vector<AffineMap> maps = indexingMaps(op);
    std::vector<OperandDim> extents = *loopExtents(op);
    for (unsigned operand = 0; operand < maps.size(); ++operand) {
      for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
        OperandDim first = extents[maps[operand].result(dim).position()];
        Value *one = op.operand(first.operand), *other = op.operand(operand);
        check.that(structuredShape(one)[first.dim] == structuredShape(other)[dim],
                   "needs dimension {} of `{}` to be the same as dimension {} of `{}`", dim,
                   other->type(), first.dim, one->type());
      }
    }
  }
};

/// `linalg.transpose` and `linalg.broadcast`, which only move elements.
struct MovingOpDef : DimensionOpDef {
  using DimensionOpDef::DimensionOpDef;

  OpSpec spec() const final {
    OpSpec spec = DimensionOpDef::spec();
    spec.operands = 2;
    return spec;
  }
  void parse(OpParser& parser, OpState& state) const final {
    parseOperandsAndList(parser, state);
    addImpliedBody(state, "a");
  }
  void printOp(Operation& op, OpPrinter& printer) const final { printOperandsAndList(op, printer); }
  void verifyOp(Operation& op, OpVerifier& check) const final {
    DimensionOpDef::verifyOp(op, check);
    verifyImpliedBody(op, "a", check);
  }

  /// It may move nothing, or move back what another of its kind has moved.
  FoldResult foldOp(Operation& op) const final {
    if (op.numResults() == 0) return {};
    Value* source = op.operand(0);
    AffineMap map = indexingMaps(op).front();
    if (Operation* inner = source->definingOp();
        inner && &inner->kind() == &op.kind() && !map.isIdentity()) {
      auto through = [&](AffineExpr subscript) { return substitute(subscript, map.results()); };
      map = map.withResults(mapToVector(indexingMaps(*inner).front().results(), through));
      source = inner->operand(0);
    }
    return map.isIdentity() && source->type() == op.result()->type() ? source : nullptr;
  }
};

/// Dimension `i` of the output is dimension `permutation[i]` of the input.
struct LinalgTransposeDef final : MovingOpDef {
  using MovingOpDef::MovingOpDef;

  void verifyForm(Operation& op, OpVerifier& check) const override {
    MovingOpDef::verifyForm(op, check);
    check.that(listOf(op).size() == numLoops(op), "needs a permutation of all {} dimensions",
               numLoops(op));
  }
  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    AffineMap identity = AffineMap::getIdentity(op.context(), numLoops(op));
    SmallVector<AffineExpr> subscripts(numLoops(op));
    for (unsigned dim = 0; dim < numLoops(op); ++dim)
      subscripts[listOf(op)[dim]] = identity.result(dim);
    return {identity.withResults(subscripts), identity};
  }
};

/// The list has the dimensions that the output adds.
struct LinalgBroadcastDef final : MovingOpDef {
  using MovingOpDef::MovingOpDef;

  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    return {identityWithout(op.context(), numLoops(op), listOf(op)),
            AffineMap::getIdentity(op.context(), numLoops(op))};
  }
};

/// `linalg.map` and `linalg.reduce`.
struct OpWithBodyDef : DimensionOpDef {
  using DimensionOpDef::DimensionOpDef;

  /// What the one op of a short form takes.
  virtual std::vector<Value*> shortFormOperands(const Block& body) const = 0;

  void parse(OpParser& parser, OpState& state) const final {
    if (parser.accept("{")) return parseShortForm(parser, state);
    parseOperandsAndList(parser, state);
    SmallVector<RegionArgument> arguments;
    parser.parseList("(", ")", [&] {
      OperandName name = parser.parseValueName();
      Type type = parser.parseColonType();
      arguments.push_back({name, type, parser.parseOptionalLocation(name.loc)});
    });
    parser.parseRegion(state.addRegion(), arguments);
  }

  void parseShortForm(OpParser& parser, OpState& state) const {
    if (!parser.at(OpParser::Start::Keyword)) parser.failExpected("the name of an op");
    Location loc = parser.location();
    std::string_view payloadName = parser.parseKeyword();
    if (!contains(payloadName, '.'))
      fail(loc, "expected an op with its dialect, such as `arith.addf`, found `{}`", payloadName);
    OpState payload{.kind = &parser.context().kind(payloadName), .loc = state.loc};
    payload.properties.resize(payload.kind->spec.properties.size());
    parser.parseOptionalAttrDict(payload);
    parser.expect("}");
    parseOperandsAndList(parser, state);
    Builder builder = addStructuredBody(state);
    Block& body = *builder.block();
    Operation* op =
        builder.create(payload.kind->name, {.operands = shortFormOperands(body),
                                            .resultTypes = {body.arguments().back()->type()},
                                            .properties = payload.properties});
    op->setAttrs(DictionaryAttr::get(parser.context(), payload.attrs));
    LinalgYieldOp::create(builder, op->results());
  }

  /// The one op of the body, if the short form can stand for it; or null.
  Operation* shortFormOp(const Block& body) const {
    Operation* op = body.front();
    bool fits = op->next() == body.back() && op->numRegions() == 0 && op->numOperands() > 0 &&
                op->numResults() == 1 && op->operands() == ValueRange(shortFormOperands(body)) &&
                body.back()->operands() == op->results() && !body.back()->attrs();
    return fits && (op->isKnown() || !op->property(0)) ? op : nullptr;
  }

  /// As mlir-opt does, this spells out each property that has its default, except `fastmath`.
  static void printShortForm(Operation& op, OpPrinter& printer) {
    DictionaryAttr attrs = op.attrs();
    for (size_t slot = 0; op.isKnown() && slot < op.properties().size(); ++slot) {
      const Property& property = op.kind().spec.properties[slot];
      Attr value = op.property(slot);
      if (!value && !property.defaultSpelling.empty() && property.name != "fastmath")
        value = DialectAttr::get(op.context(), property.defaultSpelling);
      if (value) attrs = attrs.with(op.context(), property.name, value);
    }
    printer << " { " << op.name();
    if (attrs.size() > 0) (printer << ' ').printAttrEntries(attrs.entries());
    printer << " }";
  }

  void printOp(Operation& op, OpPrinter& printer) const final {
    Operation* payload = shortFormOp(body(op));
    if (payload) printShortForm(*payload, printer);
    printOperandsAndList(op, printer);
    if (payload) return;
    printer.newline();
    printer << "  (";
    printer.printList(body(op).arguments(), [&](Value* argument) {
      printer << argument << ": " << argument->type();
      printer.printOptionalLocation(argument->loc());
    });
    (printer << ") ").printRegion(op.region(), {.entryArguments = false, .isIndented = true});
  }
};

struct LinalgMapDef final : OpWithBodyDef {
  using OpWithBodyDef::OpWithBodyDef;

  std::vector<Value*> shortFormOperands(const Block& body) const override {
    return toVector(body.arguments().dropBack());
  }
  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    return std::vector<AffineMap>(op.numOperands(),
                                  AffineMap::getIdentity(op.context(), numLoops(op)));
  }
};

/// It has an output for each input. The list has the dimensions that the outputs lack.
struct LinalgReduceDef final : OpWithBodyDef {
  using OpWithBodyDef::OpWithBodyDef;

  size_t numOutputs(size_t numOperands) const override { return numOperands / 2; }
  unsigned numLoops(Operation& op) const override { return shapedTypeOf(op.operand(0)).rank(); }
  /// The running value comes first.
  std::vector<Value*> shortFormOperands(const Block& body) const override {
    std::vector<Value*> operands = toVector(body.arguments());
    std::rotate(operands.begin(), operands.end() - 1, operands.end());
    return operands;
  }

  void verifyForm(Operation& op, OpVerifier& check) const override {
    OpWithBodyDef::verifyForm(op, check);
    check.that(op.numOperands() % 2 == 0, "needs as many outputs as inputs");
    check.that(std::ranges::is_sorted(listOf(op)), "needs its `dimensions` in increasing order");
  }
  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    std::vector<AffineMap> maps(inputs(op).size(),
                                AffineMap::getIdentity(op.context(), numLoops(op)));
    maps.resize(op.numOperands(), identityWithout(op.context(), numLoops(op), listOf(op)));
    return maps;
  }
  std::vector<IteratorType> iteratorTypes(Operation& op) const override {
    std::vector<IteratorType> types(numLoops(op), IteratorType::Parallel);
    for (int64_t dim : listOf(op)) types[dim] = IteratorType::Reduction;
    return types;
  }
};

}  // namespace

void registerLinalgDimensionOps(OpRegistry& registry) {
  registry.add<LinalgMapDef>(DimensionOpRow{
      "linalg.map", "Computes each element from those with the same indices.", "mapped", ""});
  registry.add<LinalgReduceDef>(DimensionOpRow{
      "linalg.reduce", "Combines the elements along some dimensions.", "reduced", "dimensions"});
  registry.add<LinalgTransposeDef>(DimensionOpRow{
      "linalg.transpose", "Copies, with the dimensions reordered.", "transposed", "permutation"});
  registry.add<LinalgBroadcastDef>(DimensionOpRow{
      "linalg.broadcast", "Repeats its input along new dimensions.", "broadcasted", "dimensions"});
}

}  // namespace minir
