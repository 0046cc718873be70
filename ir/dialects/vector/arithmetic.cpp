// Arithmetic that combines lanes. What works lane by lane is left to `arith` and `math`.
//
//   %sum = vector.reduction <add>, %v : vector<4xf32> into f32
//   %sums = vector.multi_reduction <add>, %m, %acc [1] : vector<2x4xf32> to vector<2xf32>
//   %table = vector.outerproduct %a, %b : vector<2xf32>, vector<4xf32>
//   %c = vector.contract {indexing_maps = [#ik, #kj, #ij], iterator_types = [...]} %a, %b, %acc
//       : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
#include <array>

#include "ir/dialects/scalar/definitions.h"
#include "ir/dialects/syntax.h"
#include "ir/dialects/vector/definitions.h"

namespace minir {
namespace {

constexpr std::array<std::string_view, 13> kCombiningWords = {
    "add", "mul", "minui",   "minsi",   "maxui",    "maxsi",   "and",
    "or",  "xor", "minnumf", "maxnumf", "minimumf", "maximumf"};
constexpr VectorEnum kCombiningEnum = {"kind", kCombiningWords};

/// For each of those words, what it means for integers and for floats.
struct CombiningOps {
  std::optional<Opcode> onIntegers, onFloats;
};
constexpr std::array<CombiningOps, 13> kCombiningOps = {{
    {Opcode::AddI, Opcode::AddF},
    {Opcode::MulI, Opcode::MulF},
    {Opcode::MinUI, {}},
    {Opcode::MinSI, {}},
    {Opcode::MaxUI, {}},
    {Opcode::MaxSI, {}},
    {Opcode::AndI, {}},
    {Opcode::OrI, {}},
    {Opcode::XOrI, {}},
    {{}, Opcode::MinNumF},
    {{}, Opcode::MaxNumF},
    {{}, Opcode::MinimumF},
    {{}, Opcode::MaximumF},
}};

constexpr std::array<std::string_view, 2> kVectorIteratorWords = {"parallel", "reduction"};
constexpr VectorEnum kVectorIteratorEnum = {"iterator_type", kVectorIteratorWords};
constexpr Property kKindOrAdd = defaultedProperty("kind", "vector.kind<add>");

std::optional<size_t> combiningKindOf(const Operation& op) {
  Attr kind = op.property(CombiningHandle::kKind);
  return kind ? kCombiningEnum.indexOf(kind) : 0;
}

void verifyKindIsKnown(const Operation& op, const OpVerifier& check) {
  check.that(combiningKindOf(op).has_value(), "needs a kind ({})", joined(kCombiningWords));
}

void verifyKindSuitsResult(Operation& op, const OpVerifier& check) {
  verifyKindIsKnown(op, check);
  check.that(CombiningHandle{{&op}}.combiner().has_value(), "cannot combine `{}` by `{}`",
             op.result()->type().elementTypeOrSelf(), kCombiningWords[*combiningKindOf(op)]);
}

NamedAttr kindEntry(const Operation& op) {
  return {StringAttr::get(op.context(), "kind"),
          kCombiningEnum.attrOf(op.context(), *combiningKindOf(op))};
}

/// `<add>, %source, %acc`. Returns the operands.
SmallVector<OperandName> parseKindAndOperands(OpParser& parser, OpState& state) {
  state.properties[CombiningHandle::kKind] = kCombiningEnum.parse(parser);
  parser.expect(",");
  SmallVector<OperandName> operands = {parser.parseOperand()};
  if (parser.accept(",")) operands.push_back(parser.parseOperand());
  return operands;
}

void printKindAndOperands(const Operation& op, OpPrinter& printer) {
  printer << " <" << kCombiningWords[*combiningKindOf(op)] << ">, " << op.operands();
}

/// `: source WORD result`. An accumulator has the type of the result.
void parseReductionTypes(OpParser& parser, OpState& state, std::string_view word,
                         Span<OperandName> operands) {
  parser.resolve(operands.front(), parser.parseColonType<VectorType>("a vector"), state);
  parser.expect(word);
  state.resultTypes.push_back(parser.parseType());
  parser.resolve(operands.dropFront(), state.resultTypes.front(), state);
}

struct VectorFmaDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(op.result(), check);
    check.that(type.elementType().isFloat(), "needs vectors of floats, not `{}`", type);
  }
};

struct VectorReductionDef final : OpDef<VectorReductionOp> {
  OpSpec spec() const override {
    std::vector<Property> properties = {requiredProperty("kind", NodeKind::DialectAttr)};
    appendFlagProperties(FlagSyntax::FastMath, properties);
    return {.summary = "Combines the lanes of a vector into a scalar.",
            .operands = atLeast(1),
            .results = 1,
            .traits = Trait::Pure,
            .properties = properties};
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<OperandName> operands = parseKindAndOperands(parser, state);
    parseFlags(FlagSyntax::FastMath, parser, state);
    parser.parseOptionalAttrDict(state);
    parseReductionTypes(parser, state, "into", operands);
  }

  void print(VectorReductionOp reduce, OpPrinter& printer) const override {
    printKindAndOperands(*reduce, printer);
    printFlags(FlagSyntax::FastMath, *reduce, printer);
    printOtherAttrs(printer, *reduce);
    printer << " : " << reduce.source()->type() << " into " << reduce->result()->type();
  }

  void verify(VectorReductionOp reduce, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(reduce.source(), check);
    check.that(reduce->numOperands() <= 2, "takes a vector and one accumulator at most");
    check.that(type.rank() <= 1, "reduces one dimension; for `{}` there is `{}`", type,
               MultiReductionOp::kName);
    verifyType(reduce->result(), type.elementType(), "result", check);
    if (reduce.acc()) verifyType(reduce.acc(), type.elementType(), "accumulator", check);
    verifyKindSuitsResult(*reduce, check);
    verifyFlags(FlagSyntax::FastMath, *reduce, check);
  }
};

struct MultiReductionDef final : OpDef<MultiReductionOp> {
  OpSpec spec() const override {
    return {.summary = "Combines the lanes of a vector along some of its dimensions.",
            .operands = 2,
            .results = 1,
            .traits = Trait::Pure,
            .properties = {requiredProperty("kind", NodeKind::DialectAttr),
                           requiredProperty("reduction_dims", NodeKind::DenseArrayAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<OperandName> operands = parseKindAndOperands(parser, state);
    parser.parseOptionalAttrDict(state);
    SmallVector<int64_t> dims;
    parser.parseList("[", "]", [&] { dims.push_back(parser.parseInteger()); });
    state.properties[MultiReductionOp::kReductionDims] =
        DenseArrayAttr::getI64(parser.context(), dims);
    parseReductionTypes(parser, state, "to", operands);
  }

  void print(MultiReductionOp reduce, OpPrinter& printer) const override {
    printKindAndOperands(*reduce, printer);
    printOtherAttrs(printer, *reduce);
    (printer << " [").printList(reduce.dims(), [&](int64_t dim) { printer << dim; });
    printer << "] : " << reduce.source()->type() << " to " << reduce->result()->type();
  }

  // Like MLIR, this lets a kind pass that does not suit the elements. Such an op cannot be run.
  void verify(MultiReductionOp reduce, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(reduce.source(), check);
    verifyKindIsKnown(*reduce, check);
    verifyMixedList(reduce->property(MultiReductionOp::kReductionDims), {}, reduce.dims().size(),
                    "dimension", check);
    SmallVector<unsigned> kept;
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      if (!contains(reduce.dims(), dim)) kept.push_back(dim);
    verifyType(reduce->result(), withDimsOrScalar(type, kept), "result", check);
    verifyType(reduce.acc(), reduce->result()->type(), "accumulator", check);
  }
};

struct VectorContractDef final : OpDef<VectorContractOp> {
  OpSpec spec() const override {
    return {.summary = "A sum of products over a loop nest, such as a product of matrices.",
            .operands = 3,
            .results = 1,
            .traits = Trait::Pure,
            .properties = {kKindOrAdd, requiredProperty("indexing_maps", NodeKind::ArrayAttr),
                           requiredProperty("iterator_types", NodeKind::ArrayAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseLoopNestDictionary(parser, state, "vector");
    Attr& kind = state.properties[VectorContractOp::kKind];
    if (kCombiningEnum.indexOf(kind) == 0) kind = {};

    SmallVector<OperandName> operands = parser.parseOperandList();
    parser.parseOptionalAttrDict(state);
    parser.expect(":");
    std::vector<Type> types = parser.parseTypeList();
    parser.expect("into");
    state.resultTypes = {types.emplace_back(parser.parseType())};
    parser.resolve(operands, types, state);
  }

  static Span<Attr> iteratorsOf(VectorContractOp contract) {
    return contract->property(VectorContractOp::kIteratorTypes).as<ArrayAttr>().elements();
  }

  void print(VectorContractOp contract, OpPrinter& printer) const override {
    printer << " {indexing_maps = " << contract->property(VectorContractOp::kIndexingMaps)
            << ", iterator_types = [";
    printer.printList(iteratorsOf(contract), [&](Attr iterator) {
      printer << '"' << kVectorIteratorWords[*kVectorIteratorEnum.indexOf(iterator)] << '"';
    });
    printer << "], kind = " << kindEntry(*contract).value << "} " << contract->operands();
    printOtherAttrs(printer, *contract);
    (printer << " : ").printTypesOf(contract->operands().dropBack());
    printer << " into " << contract->result()->type();
  }

  /// Checks the map of one operand, and notes the trip counts that its shape implies.
  static void verifyOperandMap(VectorContractOp contract, unsigned operand,
                               SmallVector<int64_t>& trips, const OpVerifier& check) {
    AffineMap map = contract.indexingMap(operand);
    VectorType type = vectorTypeOf(contract->operand(operand));
    check.that(map && map.numSymbols() == 0 && map.isProjectedPermutation(),
               "needs indexing map {} to be a list of distinct dimensions", operand);
    check.that(map.numDims() == trips.size(), "has {}, but indexing map {} has {}",
               counted(std::ssize(trips), "iterator"), operand,
               counted(map.numDims(), "dimension"));
    if (map.numResults() != (type ? type.rank() : 0))
      check.fail("has {} for `{}`", counted(map.numResults(), "subscript"),
                 contract->operand(operand)->type());
    for (unsigned dim = 0; dim < map.numResults(); ++dim) {
      unsigned loop = map.result(dim).position();
      if (trips[loop] == 0 && operand < 2) trips[loop] = type.shape()[dim];
      check.that(trips[loop] == type.shape()[dim],
                 "runs loop {} along dimension {} of `{}`, but it has {}", loop, dim, type,
                 counted(trips[loop], "iteration"));
    }
  }

  void verify(VectorContractOp contract, OpVerifier& check) const override {
    Type lane = checkedVectorTypeOf(contract->operand(0), check).elementType();
    Type otherLane = checkedVectorTypeOf(contract->operand(1), check).elementType();
    check.that(lane == otherLane, "multiplies `{}` by `{}`", lane, otherLane);
    check.that(!lane.is<IntegerType>() || lane.isSignlessInteger(),
               "needs signless integers, not `{}`", lane);
    verifyType(contract->operand(2), contract->result()->type(), "accumulator", check);
    check.that(
        contract->property(VectorContractOp::kIndexingMaps).as<ArrayAttr>().elements().size() == 3,
        "needs an indexing map for each of its three operands");

    Span<Attr> iterators = iteratorsOf(contract);
    SmallVector<int64_t> trips(iterators.size());
    for (unsigned operand = 0; operand < 3; ++operand)
      verifyOperandMap(contract, operand, trips, check);
    bool contracts = false;
    for (unsigned loop = 0; loop < iterators.size(); ++loop) {
      std::optional<size_t> type = kVectorIteratorEnum.indexOf(iterators[loop]);
      check.that(type.has_value(), "has the unknown iterator type `{}`", iterators[loop]);
      check.that(trips[loop] > 0, "runs loop {} along neither factor", loop);
      auto runsAlong = [&](unsigned operand) {
        return contains(contract.indexingMap(operand).results(), affineDim(lane.context(), loop));
      };
      contracts |= kVectorIteratorWords[*type] == "reduction" && runsAlong(0) && runsAlong(1);
    }
    check.that(contracts, "needs a reduction loop that runs along both factors");
    verifyKindSuitsResult(*contract, check);
  }
};

struct OuterProductDef final : OpDef<OuterProductOp> {
  OpSpec spec() const override {
    return {.summary = "Each lane of one vector times each of another, or times a scalar.",
            .operands = atLeast(2),
            .results = 1,
            .traits = Trait::Pure,
            .properties = {kKindOrAdd}};
  }

  /// Null unless `lhs` is a vector of one dimension, and `rhs` another or a scalar.
  static Type productType(Type lhs, Type rhs) {
    auto rows = lhs.as<VectorType>();
    auto columns = rhs.as<VectorType>();
    if (!rows || rows.rank() != 1 || (columns && columns.rank() != 1)) return {};
    if (!columns) return rows;
    std::string scalable = {rows.isScalableDim(0) ? '1' : '0',
                            columns.isScalableDim(0) ? '1' : '0'};
    return VectorType::get({rows.shape()[0], columns.shape()[0]}, rows.elementType(), scalable);
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<OperandName> operands = parser.parseOperandList();
    parser.parseOptionalAttrDict(state);
    std::vector<Type> types = {parser.parseColonType()};
    parser.expect(",");
    types.push_back(parser.parseType());
    Type product = productType(types[0], types[1]);
    if (!product)
      fail(state.loc, "`vector.outerproduct` cannot multiply `{}` by `{}`", types[0], types[1]);
    if (operands.size() > 2) types.push_back(product);
    parser.resolve(operands, types, state);
    state.resultTypes = {product};
  }

  void print(OuterProductOp product, OpPrinter& printer) const override {
    printer << ' ' << product->operands();
    DictionaryAttr attrs = product->attrs();
    if (product.acc() || combiningKindOf(*product) != 0)
      attrs = attrs.with(product->context(), "kind", kindEntry(*product).value);
    if (attrs) (printer << ' ').printAttrEntries(attrs.entries());
    (printer << " : ").printTypesOf(product->operands().takeFront(2));
  }

  void verify(OuterProductOp product, OpVerifier& check) const override {
    Type lhs = product.lhs()->type();
    Type rhs = product.rhs()->type();
    Type type = productType(lhs, rhs);
    check.that(
        type && lhs.elementTypeOrSelf() == (rhs.is<VectorType>() ? rhs.elementTypeOrSelf() : rhs),
        "cannot multiply `{}` by `{}`", lhs, rhs);
    check.that(product->numOperands() <= 3, "takes two factors and one accumulator at most");
    verifyType(product->result(), type, "result", check);
    if (product.acc()) verifyType(product.acc(), type, "accumulator", check);
    verifyKindSuitsResult(*product, check);
  }
};

}  // namespace

std::optional<Opcode> CombiningHandle::combiner() const {
  Type lane = op->result()->type().elementTypeOrSelf();
  const CombiningOps& ops = kCombiningOps[*combiningKindOf(*op)];
  return lane.isFloat() ? ops.onFloats : lane.isIntegerOrIndex() ? ops.onIntegers : std::nullopt;
}

VectorReductionOp VectorReductionOp::create(Builder& builder, Opcode combiner, Value* source,
                                            Value* acc) {
  auto row = std::ranges::find_if(kCombiningOps, [&](const CombiningOps& ops) {
    return ops.onIntegers == combiner || ops.onFloats == combiner;
  });
  assert(row != kCombiningOps.end());
  SmallVector<Value*> operands = {source};
  if (acc) operands.push_back(acc);
  return builder.create<VectorReductionOp>(
      {.operands = operands,
       .resultTypes = {vectorTypeOf(source).elementType()},
       .properties = {kCombiningEnum.attrOf(builder.context(), row - kCombiningOps.begin())}});
}

void registerVectorArithmeticOps(OpRegistry& registry) {
  addRow<VectorFmaOp, VectorFmaDef>(registry,
                                    {.summary = "A product and a sum in each lane, rounded once.",
                                     .pattern = "%same = op %same, %same, %value<attrs> : <type>",
                                     .traits = Trait::Pure});
  registry.add<VectorReductionDef>();
  registry.add<MultiReductionDef>();
  registry.add<VectorContractDef>();
  registry.add<OuterProductDef>();
}

}  // namespace minir
