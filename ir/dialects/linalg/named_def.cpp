// From a row to an op: reading the row's maps, and the syntax that all named ops share.
//
//   linalg.matvec ins(%a, %x : memref<2x3xf32>, memref<3xf32>) outs(%y : memref<2xf32>)
//
//   "ik: ik, k -> i"     gives     (d0, d1) -> (d0, d1), (d0, d1) -> (d1), (d0, d1) -> (d0)
#include "ir/dialects/linalg/named_def.h"

#include <algorithm>

#include "ir/dialects/linalg/formula.h"

namespace minir {
namespace {

/// The slots of `NamedOptions::Strides`.
enum : unsigned { kWindowStrides, kWindowDilations };

bool isPointwiseRow(const NamedLinalgRow& row) { return row.maps.starts_with('*'); }

std::string_view loopLetters(const NamedLinalgRow& row) {
  return row.maps.substr(0, row.maps.find(':'));
}

int64_t windowFactor(Attr factors, int64_t window) {
  return factors ? static_cast<int64_t>(factors.as<DenseElementsAttr>().bitsAt(window)) : 1;
}

void verifyWindowFactors(Operation& op, unsigned slot, int64_t numWindows,
                         const OpVerifier& check) {
  if (!op.property(slot)) return;
  ShapedType type = op.property(slot).as<DenseElementsAttr>().type();
  if (!type.elementType().isSignlessInteger(64) || type.shape() != Span<int64_t>{numWindows})
    check.fail("needs `{}` of type `tensor<{}xi64>`, not `{}`",
               op.kind().spec.properties[slot].name, numWindows, type);
}

}  // namespace

OpSpec NamedLinalgDef::spec() const {
  std::vector<Property> properties;
  if (row.options == NamedOptions::Cast)
    properties = {optionalProperty("cast", NodeKind::DialectAttr)};
  if (row.options == NamedOptions::Strides)
    properties = {optionalProperty("strides", NodeKind::DenseElementsAttr),
                  optionalProperty("dilations", NodeKind::DenseElementsAttr)};
  return structuredSpec(row.summary, std::move(properties));
}

int64_t NamedLinalgDef::numInputs() const { return std::ranges::count(row.maps, ',') + 1; }

void NamedLinalgDef::parse(OpParser& parser, OpState& state) const {
  parseOperandsAndBody(parser, state, numInputs(), row.formula);
}

void NamedLinalgDef::parseOperandsAndBody(OpParser& parser, OpState& state, int64_t numInputs,
                                          std::string_view formula) const {
  if (parser.accept("<")) {
    parser.parseOptionalAttrDict(state);
    parser.expect(">");
  }
  parser.parseOptionalAttrDict(state);
  parseOperandLists(parser, state);
  parser.parseOptionalAttrDict(state);
  state.resultTypes = parser.parseOptionalArrowTypes();
  if (state.segmentSizes != std::vector<int64_t>{numInputs, 1})
    fail(state.loc, "`{}` needs {} and 1 output", name(), counted(numInputs, "input"));
  addImpliedBody(state, formula);
}

void NamedLinalgDef::printOp(Operation& op, OpPrinter& printer) const {
  // MLIR caches the maps in this attribute, and shows it in generic form. The two properties have
  // syntax of their own, in the ops that have them.
  SmallVector<std::string_view> elided = {"linalg.memoized_indexing_maps"};
  for (std::string_view property : {"indexing_maps", "kind"})
    if (op.kind().propertyIndex(property) >= 0) elided.push_back(property);
  printer.printAttrDict(op, elided);
  printOperandLists(op, printer);
  printer.printOptionalArrowTypes(op.results().types());
}

void NamedLinalgDef::verifyOp(Operation& op, OpVerifier& check) const {
  StructuredDef::verifyOp(op, check);
  verifyImpliedBody(op, row.formula, check);
}

void NamedLinalgDef::verifyOperandCounts(Operation& op, int64_t numInputs,
                                         const OpVerifier& check) {
  if (std::ssize(op.segment(0)) != numInputs || op.segment(1).size() != 1)
    check.fail("needs {} and 1 output", counted(numInputs, "input"));
}

void NamedLinalgDef::verifyForm(Operation& op, OpVerifier& check) const {
  verifyOperandCounts(op, numInputs(), check);
  if (row.options == NamedOptions::Cast) verifyCastProperty(op.attr("cast"), check);
  if (row.options == NamedOptions::Strides)
    for (unsigned slot : {kWindowStrides, kWindowDilations})
      verifyWindowFactors(op, slot, std::ranges::count(row.maps, '+'), check);
}

std::vector<AffineMap> NamedLinalgDef::mapsOfRow(Context& context, Attr strides,
                                                 Attr dilations) const {
  std::string_view loops = loopLetters(row);
  auto loopNamed = [&](char letter) {
    assert(contains(loops, letter));
    return affineDim(context, static_cast<unsigned>(loops.find(letter)));
  };
  std::vector<AffineMap> maps;
  SmallVector<AffineExpr> subscripts;
  auto endOperand = [&] {
    maps.push_back(AffineMap::get(context, static_cast<unsigned>(loops.size()), 0, subscripts));
    subscripts.clear();
  };
  int64_t window = 0;
  for (size_t at = loops.size() + 1; at < row.maps.size(); ++at) {
    char letter = row.maps[at];
    if (letter == ',' || letter == '>') {
      endOperand();
    } else if (letter == '+') {
      subscripts.back() = subscripts.back() * windowFactor(strides, window) +
                          loopNamed(row.maps[++at]) * windowFactor(dilations, window);
      ++window;
    } else if (letter != ' ' && letter != '-' && letter != '_') {
      subscripts.push_back(loopNamed(letter));
    }
  }
  endOperand();
  return maps;
}

std::vector<AffineMap> NamedLinalgDef::indexingMaps(Operation& op) const {
  if (row.options == NamedOptions::Strides)
    return mapsOfRow(op.context(), op.property(kWindowStrides), op.property(kWindowDilations));
  if (!isPointwiseRow(row)) return mapsOfRow(op.context());
  // An input with no dimensions is broadcast.
  AffineMap identity = AffineMap::getIdentity(op.context(), rankOfLastOutput(op));
  return mapToVector(op.operands(), [&](Value* operand) {
    return structuredShape(operand).empty() ? identity.withResults({}) : identity;
  });
}

std::vector<IteratorType> NamedLinalgDef::iteratorTypes(Operation& op) const {
  if (isPointwiseRow(row))
    return std::vector<IteratorType>(rankOfLastOutput(op), IteratorType::Parallel);
  std::string_view output = row.maps.substr(row.maps.find('>'));
  return mapToVector(loopLetters(row), [&](char loop) {
    return contains(output, loop) ? IteratorType::Parallel : IteratorType::Reduction;
  });
}

void addNamedLinalgOp(OpRegistry& registry, const NamedLinalgRow& row) {
  registry.add<NamedLinalgDef>(row);
}

}  // namespace minir
