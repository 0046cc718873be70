#include "ir/dialects/affine_compose.h"

#include "ir/dialects/affine/operands.h"
#include "ir/dialects/arith.h"

namespace minir {
namespace {

constexpr unsigned kMostComposedVariables = 64;

/// `sign` is 1 to keep the largest results, and -1 for the smallest.
AppliedMap pruneResults(const AppliedMap& applied, int64_t sign) {
  MapBuilder maps(applied.map.context());
  std::vector<AffineExpr> kept;
  for (AffineExpr result : maps.add(applied)) {
    // Two constants are compared as they are, since their difference may not fit.
    auto isAbove = [&](AffineExpr other) -> std::optional<bool> {
      if (result.isConstant() && other.isConstant()) return result.value() > other.value();
      AffineExpr lead = simplifyAffineExpr(result - other);
      return lead.isConstant() ? std::optional(lead.value() > 0) : std::nullopt;
    };
    auto rival =
        std::ranges::find_if(kept, [&](AffineExpr other) { return isAbove(other).has_value(); });
    if (rival == kept.end())
      kept.push_back(result);
    else if (isAbove(*rival) == (sign > 0))
      *rival = result;
  }
  return maps.build(kept);
}

}  // namespace

AffineExpr MapBuilder::dim(Value* value) {
  if (std::optional<int64_t> number = constantInteger(value)) return constant(*number);
  return affineDim(*context_, positionOrAppend(dims_, value));
}

AffineExpr MapBuilder::symbol(Value* value) {
  if (std::optional<int64_t> number = constantInteger(value)) return constant(*number);
  return affineSymbol(*context_, positionOrAppend(symbols_, value));
}

std::vector<AffineExpr> MapBuilder::add(const AppliedMap& applied) {
  SmallVector<AffineExpr> dims;
  SmallVector<AffineExpr> symbols;
  for (Value* value : applied.dims()) dims.push_back(dim(value));
  for (Value* value : applied.symbols()) symbols.push_back(symbol(value));
  return mapToVector(applied.map.results(),
                     [&](AffineExpr result) { return substitute(result, dims, symbols); });
}

std::vector<AffineExpr> MapBuilder::addComposed(const AppliedMap& applied) {
  return mapToVector(applied.map.results(), [&](AffineExpr result) {
    unsigned budget = kMostComposedVariables;
    return replaceVariables(result, [&](AffineExpr variable) {
      return composed(operandOfVariable(variable, applied.map.numDims(), applied.operands),
                      variable.kind() == NodeKind::Symbol, budget);
    });
  });
}

AffineExpr MapBuilder::composed(Value* value, bool isSymbol, unsigned& budget) {
  auto apply = value->definedBy<AffineApplyOp>();
  // Each occurrence of a variable costs one, and so does each level of a deep expression.
  unsigned cost = apply ? apply.map().result(0).node()->depth : 0;
  if (apply) forEachVariable(apply.map().result(0), [&](AffineExpr) { ++cost; });
  if (!apply || cost > budget) return isSymbol ? symbol(value) : dim(value);
  budget -= cost;
  // Whatever a symbol is computed from is a symbol too.
  return replaceVariables(apply.map().result(0), [&](AffineExpr variable) {
    return composed(operandOfVariable(variable, apply.map().numDims(), apply->operands()),
                    isSymbol || variable.kind() == NodeKind::Symbol, budget);
  });
}

AppliedMap MapBuilder::build(Span<AffineExpr> results) const {
  // A value that has come in both ways is a symbol, so that `d0 - s0` can cancel.
  auto asSymbol = [&](AffineExpr variable) {
    if (variable.kind() != NodeKind::Dim) return variable;
    const auto* twin = std::ranges::find(symbols_, dims_[variable.position()]);
    return twin == symbols_.end() ? variable : affineSymbol(*context_, twin - symbols_.begin());
  };
  bool hasTwins = std::ranges::find_first_of(dims_, symbols_) != dims_.end();

  // Each variable that is still used stands for itself, until it gets its new number.
  SmallVector<AffineExpr> simplified;
  SmallVector<AffineExpr> dims(dims_.size());
  SmallVector<AffineExpr> symbols(symbols_.size());
  for (AffineExpr result : results) {
    simplified.push_back(
        simplifyAffineExpr(hasTwins ? replaceVariables(result, asSymbol) : result));
    forEachVariable(simplified.back(), [&](AffineExpr variable) {
      (variable.kind() == NodeKind::Dim ? dims : symbols)[variable.position()] = variable;
    });
  }
  std::vector<Value*> operands;
  operands.reserve(dims_.size() + symbols_.size());
  bool isRenumbered = false;
  auto renumberUsed = [&](SmallVector<AffineExpr>& variables, Span<Value*> values, auto make) {
    unsigned count = 0;
    for (size_t i = 0; i < variables.size(); ++i) {
      if (!variables[i]) continue;
      isRenumbered |= count != i;
      variables[i] = make(*context_, count++);
      operands.push_back(values[i]);
    }
    return count;
  };
  unsigned numDims = renumberUsed(dims, dims_, affineDim);
  unsigned numSymbols = renumberUsed(symbols, symbols_, affineSymbol);
  if (isRenumbered)
    for (AffineExpr& result : simplified) result = substitute(result, dims, symbols);
  return {AffineMap::get(*context_, numDims, numSymbols, simplified), std::move(operands)};
}

AppliedMap canonicalizeMapAndOperands(const AppliedMap& applied) {
  MapBuilder maps(applied.map.context());
  return maps.build(maps.add(applied));
}

AppliedMap composeAffineMapAndOperands(const AppliedMap& applied) {
  MapBuilder maps(applied.map.context());
  return maps.build(maps.addComposed(applied));
}

AppliedMap pruneMax(const AppliedMap& applied) { return pruneResults(applied, 1); }
AppliedMap pruneMin(const AppliedMap& applied) { return pruneResults(applied, -1); }

Value* createApply(Builder& builder, const AppliedMap& applied) {
  AppliedMap simple = canonicalizeMapAndOperands(applied);
  AffineExpr result = simple.map.result(0);
  if (result.isConstant()) return indexConstant(builder, result.value());
  if (!result.isBinary()) return simple.operands.front();
  return AffineApplyOp::create(builder, simple)->result();
}

Value* createMax(Builder& builder, const AppliedMap& applied) {
  AppliedMap pruned = pruneMax(applied);
  if (pruned.map.numResults() == 1) return createApply(builder, pruned);
  return AffineMaxOp::create(builder, pruned)->result();
}

Value* createMin(Builder& builder, const AppliedMap& applied) {
  AppliedMap pruned = pruneMin(applied);
  if (pruned.map.numResults() == 1) return createApply(builder, pruned);
  return AffineMinOp::create(builder, pruned)->result();
}

}  // namespace minir
