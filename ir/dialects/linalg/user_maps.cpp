// The named ops whose body is implied, but whose indexing maps may be given. Other maps than the
// plain ones transpose or broadcast an operand. This multiplies by the transpose of %b:
//
//   linalg.matmul indexing_maps = [(i, j, k) -> (i, k), (i, j, k) -> (j, k), (i, j, k) -> (i, j)]
//       ins(%a, %b : ...) outs(%c : ...)
#include <algorithm>
#include <string>

#include "ir/dialects/linalg/formula.h"
#include "ir/dialects/linalg/named_def.h"

namespace minir {
namespace {

/// The maps are the first property. It is filled in when the custom syntax leaves it out.
struct GivenMapsDef : NamedLinalgDef {
  using NamedLinalgDef::NamedLinalgDef;

  /// Those that need not be written, for an op with these operands; none if they always must.
  virtual std::vector<AffineMap> plainMaps(Context& context, ValueRange operands) const = 0;

  OpSpec spec() const override {
    OpSpec spec = NamedLinalgDef::spec();
    spec.properties.insert(spec.properties.begin(),
                           optionalProperty("indexing_maps", NodeKind::ArrayAttr));
    return spec;
  }

  void parseFromMapsOn(OpParser& parser, OpState& state, int64_t numInputs,
                       std::string_view formula) const {
    if (parser.accept("indexing_maps")) {
      parser.expect("=");
      state.properties[0] = parser.parseAttr();
    }
    parseOperandsAndBody(parser, state, numInputs, formula);
    if (!state.properties[0])
      state.properties[0] =
          storeIndexingMaps(parser.context(), plainMaps(parser.context(), state.operands));
  }
  void parse(OpParser& parser, OpState& state) const override {
    parseFromMapsOn(parser, state, numInputs(), row.formula);
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    if (indexingMaps(op) != plainMaps(op.context(), op.operands()))
      printer << " indexing_maps = " << op.property(0);
    NamedLinalgDef::printOp(op, printer);
  }

  void verifyMapList(Operation& op, OpVerifier& check) const {
    if (Attr maps = op.property(0)) verifyIndexingMapList(maps, check);
    size_t count = indexingMaps(op).size();
    check.that(count == op.numOperands(), "needs {} indexing maps, but has {}", op.numOperands(),
               count);
  }
  std::vector<AffineMap> indexingMaps(Operation& op) const final {
    Attr maps = op.property(0);
    return maps ? loadIndexingMaps(maps) : plainMaps(op.context(), op.operands());
  }
};

/// Whether `part` is `whole` with some of its subscripts left out.
bool isSubsequenceOf(Span<AffineExpr> part, Span<AffineExpr> whole) {
  for (AffineExpr subscript : whole)
    if (!part.empty() && part.front() == subscript) part = part.dropFront();
  return part.empty();
}

/// The last loop is the one that is summed over. With four loops, the first is the batch.
struct MatmulDef final : GivenMapsDef {
  using GivenMapsDef::GivenMapsDef;

  std::vector<AffineMap> plainMaps(Context& context, ValueRange) const override {
    return mapsOfRow(context);
  }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    NamedLinalgDef::verifyForm(op, check);
    verifyMapList(op, check);
    std::vector<AffineMap> maps = indexingMaps(op);
    std::vector<AffineMap> plain = mapsOfRow(op.context());
    bool hasBatch = plain[0].numDims() == 4;
    AffineExpr summed = affineDim(op.context(), plain[0].numDims() - 1);
    for (unsigned input : {0, 1}) {
      Span<AffineExpr> given = maps[input].results(), usual = plain[input].results();
      bool isBroadcast = contains(given, summed) && isSubsequenceOf(given, usual);
      bool isTransposed =
          std::ranges::is_permutation(given, usual) && (!hasBatch || given[0] == usual[0]);
      check.that(isBroadcast || isTransposed,
                 "has `{}` for input {}, which is not `{}`, its transpose or a broadcast",
                 maps[input], input, plain[input]);
    }
    check.that(!hasBatch || maps[2] == plain[2], "needs `{}` for its output, not `{}`", plain[2],
               maps[2]);
  }
};

/// Any sum of products. The maps say it all.
struct LinalgContractDef final : GivenMapsDef {
  using GivenMapsDef::GivenMapsDef;

  std::vector<AffineMap> plainMaps(Context&, ValueRange) const override { return {}; }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    NamedLinalgDef::verifyForm(op, check);
    verifyMapList(op, check);
    std::vector<AffineMap> maps = indexingMaps(op);
    for (AffineMap map : maps)
      check.that(map.isProjectedPermutation(), "needs distinct loops as subscripts, unlike `{}`",
                 map);
    bool hasSum = false;
    for (unsigned loop = 0; loop < maps[2].numDims(); ++loop) {
      AffineExpr dim = affineDim(op.context(), loop);
      if (contains(maps[2].results(), dim)) continue;
      check.that(contains(maps[0].results(), dim) && contains(maps[1].results(), dim),
                 "needs loop {} in the output, or else in both inputs", loop);
      hasSum = true;
    }
    check.that(hasSum, "needs a loop to sum over, which the output lacks");
  }
  std::vector<IteratorType> iteratorTypes(Operation& op) const override {
    AffineMap output = indexingMaps(op).back();
    std::vector<IteratorType> types(output.numDims(), IteratorType::Reduction);
    for (AffineExpr loop : output.results()) types[loop.position()] = IteratorType::Parallel;
    return types;
  }
};

/// The body is one function of the inputs, which the property `kind` names.
struct LinalgElementwiseDef final : GivenMapsDef {
  using GivenMapsDef::GivenMapsDef;
  static constexpr unsigned kKind = 1;

  struct Function {
    int64_t arity = 0;
    std::string formula;
  };
  static Function functionOf(Attr kind, Location loc) {
    constexpr std::string_view kPrefix = "linalg.elementwise_kind<";
    std::string_view name = kind.is<DialectAttr>() ? kind.as<DialectAttr>().spelling() : "";
    name = name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : "";
    name = name.substr(0, name.find('>'));
    std::optional<unsigned> arity = formulaFunctionArity(name);
    if (!arity)
      fail(loc, "`linalg.elementwise` needs a kind such as `#{}add>`, not `{}`", kPrefix, kind);
    std::string_view operands = *arity == 1 ? "a" : *arity == 2 ? "a, b" : "a, b, c";
    return {*arity, fmt::format("{}({})", name, operands)};
  }

  OpSpec spec() const override {
    OpSpec spec = GivenMapsDef::spec();
    spec.properties.push_back(requiredProperty("kind", NodeKind::DialectAttr));
    return spec;
  }
  std::vector<AffineMap> plainMaps(Context& context, ValueRange operands) const override {
    auto rank = static_cast<unsigned>(structuredShape(operands.back()).size());
    return std::vector<AffineMap>(operands.size(), AffineMap::getIdentity(context, rank));
  }

  void parse(OpParser& parser, OpState& state) const override {
    parser.expect("kind");
    parser.expect("=");
    state.properties[kKind] = parser.parseAttr();
    Function function = functionOf(state.properties[kKind], state.loc);
    parseFromMapsOn(parser, state, function.arity, function.formula);
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    GivenMapsDef::printOp(op, printer << " kind=" << op.property(kKind));
  }
  void verifyOp(Operation& op, OpVerifier& check) const override {
    StructuredDef::verifyOp(op, check);  // NOLINT(bugprone-parent-virtual-call): no fixed formula.
    verifyImpliedBody(op, functionOf(op.property(kKind), op.loc()).formula, check);
  }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    verifyOperandCounts(op, functionOf(op.property(kKind), op.loc()).arity, check);
    verifyMapList(op, check);
  }
};

NamedLinalgRow productRow(std::string_view name, std::string_view summary, std::string_view maps,
                          const void* handleTag = nullptr) {
  return {name, summary, maps, "add(out, mul(cast(a), cast(b)))", NamedOptions::Cast, handleTag};
}

}  // namespace

void registerLinalgOpsWithMaps(OpRegistry& registry) {
  registry.add<MatmulDef>(productRow(MatmulOp::kName,
                                     "Adds the product of two matrices to a third.",
                                     "ijk: ik, kj -> ij", &MatmulOp::kName));
  registry.add<MatmulDef>(productRow("linalg.batch_matmul",
                                     "A product of matrices for each index of a batch.",
                                     "bijk: bik, bkj -> bij"));
  registry.add<MatmulDef>(productRow("linalg.batch_reduce_matmul",
                                     "Adds a whole batch of products of matrices to one matrix.",
                                     "bijk: bik, bkj -> ij"));
  registry.add<LinalgContractDef>(
      productRow("linalg.contract", "A sum of products, given by indexing maps.", "*, * -> *"));
  registry.add<LinalgElementwiseDef>(NamedLinalgRow{
      "linalg.elementwise", "Applies the function `kind`, through any indexing maps.", "*", ""});
}

}  // namespace minir
