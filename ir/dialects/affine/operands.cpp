#include "ir/dialects/affine/operands.h"

#include "ir/affine_fold.h"

namespace minir {
namespace {

std::optional<MixedIndex> simpleAffineBound(const AppliedMap& bound) {
  if (bound.map.numResults() != 1 || bound.map.result(0).isBinary()) return std::nullopt;
  AffineExpr expr = bound.map.result(0);
  if (expr.isConstant()) return MixedIndex(expr.value());
  return MixedIndex(operandOfVariable(expr, bound.map.numDims(), bound.operands));
}

}  // namespace

void parseDimsAndSymbols(OpParser& parser, OpState& state, AffineMap map) {
  Location loc = parser.location();
  unsigned dims = parseIndices(parser, state, "(", ")");
  unsigned symbols = parser.at("[") ? parseIndices(parser, state, "[", "]") : 0;
  if (dims != map.numDims() || symbols != map.numSymbols())
    fail(loc, "expected {} and {}, found {} and {}", counted(map.numDims(), "dimension"),
         counted(map.numSymbols(), "symbol"), dims, symbols);
}

void printDimsAndSymbols(OpPrinter& printer, AffineMap map, ValueRange operands) {
  printer << '(' << operands.takeFront(map.numDims()) << ')';
  if (map.numSymbols() > 0) printer << '[' << operands.dropFront(map.numDims()) << ']';
}

void verifyMapOperandTypes(AffineMap map, ValueRange operands, OpVerifier& check) {
  if (operands.size() != map.numInputs())
    check.fail("gives {} to a map or set that takes {}", counted(std::ssize(operands), "operand"),
               map.numInputs());
  check.areIndices(operands);
}

unsigned positionOrAppend(SmallVector<Value*>& values, Value* value) {
  auto position = static_cast<unsigned>(std::ranges::find(values, value) - values.begin());
  if (position == values.size()) values.push_back(value);
  return position;
}

Value* operandOfVariable(AffineExpr variable, unsigned numDims, ValueRange operands) {
  return operands[variable.position() + (variable.kind() == NodeKind::Dim ? 0 : numDims)];
}

bool dividesSafely(AffineMap map) {
  auto isSafe = [](AffineExpr expr, bool isLhsSafe, bool isRhsSafe) {
    bool divides = expr.kind() != NodeKind::Add && expr.kind() != NodeKind::Mul;
    return divides ? isLhsSafe && expr.rhs().isConstant() && expr.rhs().value() > 0
                   : isLhsSafe && isRhsSafe;
  };
  return std::ranges::all_of(map.results(), [&](AffineExpr result) {
    return foldAffineExpr(result, [](AffineExpr) { return true; }, isSafe);
  });
}

AffineExpr withConstantOperands(AffineExpr expr, unsigned numDims, ValueRange operands) {
  if (std::ranges::none_of(operands,
                           [](Value* value) { return constantInteger(value).has_value(); }))
    return expr;
  return replaceVariables(expr, [&](AffineExpr variable) {
    std::optional<int64_t> known = constantInteger(operandOfVariable(variable, numDims, operands));
    return known ? affineConstant(expr.context(), *known) : variable;
  });
}

AppliedMap concatenateMaps(Context& context, Span<AppliedMap> maps) {
  SmallVector<Value*> dims;
  SmallVector<Value*> symbols;
  SmallVector<AffineExpr> results;
  for (const AppliedMap& applied : maps) {
    SmallVector<AffineExpr> newDims;
    SmallVector<AffineExpr> newSymbols;
    for (Value* value : applied.dims())
      newDims.push_back(affineDim(context, positionOrAppend(dims, value)));
    for (Value* value : applied.symbols())
      newSymbols.push_back(affineSymbol(context, positionOrAppend(symbols, value)));
    for (AffineExpr result : applied.map.results())
      results.push_back(substitute(result, newDims, newSymbols));
  }
  return {AffineMap::get(context, dims.size(), symbols.size(), results),
          toVector(concatenate({dims, symbols}))};
}

std::optional<LoopRange> simpleAffineRange(const AppliedMap& lower, const AppliedMap& upper,
                                           int64_t step) {
  std::optional<MixedIndex> first = simpleAffineBound(lower);
  std::optional<MixedIndex> end = simpleAffineBound(upper);
  if (!first || !end) return std::nullopt;
  return LoopRange{*first, *end, step};
}

// The distance from the largest lower bound to the smallest upper bound is the smallest distance
// between any two.
std::optional<uint64_t> affineTripCount(const AppliedMap& lower, const AppliedMap& upper,
                                        int64_t step) {
  if (lower.map.singleConstant() && upper.map.singleConstant())
    return tripCount(lower.map.result(0).value(), upper.map.result(0).value(), step);
  AppliedMap both = concatenateMaps(lower.map.context(), {lower, upper});
  auto bounds = mapToVector(both.map.results(), [&](AffineExpr bound) {
    return withConstantOperands(bound, both.map.numDims(), both.operands);
  });
  uint64_t fewest = UINT64_MAX;
  bool allKnown = true;
  for (AffineExpr first : Span<AffineExpr>(bounds).takeFront(lower.map.numResults())) {
    for (AffineExpr end : Span<AffineExpr>(bounds).dropFront(lower.map.numResults())) {
      if (first.isConstant() && end.isConstant())
        fewest = std::min(fewest, tripCount(first.value(), end.value(), step));
      else if (AffineExpr distance = simplifyAffineExpr(end - first); distance.isConstant())
        fewest = std::min(fewest, tripCount(0, distance.value(), step));
      else
        allKnown = false;
    }
  }
  return allKnown || fewest == 0 ? std::optional(fewest) : std::nullopt;
}

}  // namespace minir
