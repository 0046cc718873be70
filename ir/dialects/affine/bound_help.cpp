#include "ir/dialects/affine/bound_help.h"

#include <algorithm>
#include <vector>

#include "ir/diagnostic.h"
#include "ir/dialects/affine.h"

namespace minir {
namespace {

/// Whether it multiplies no two dimensions, and divides by none.
bool isAffineInDims(AffineExpr expr) {
  if (!expr.isBinary()) return true;
  bool fits = expr.kind() == NodeKind::Add || isSymbolic(expr.rhs()) ||
              (expr.kind() == NodeKind::Mul && isSymbolic(expr.lhs()));
  return fits && isAffineInDims(expr.lhs()) && isAffineInDims(expr.rhs());
}

}  // namespace

std::string helpForBound(AffineMap map, ValueRange operands, Region* scope) {
  Context& context = map.context();
  std::vector<std::string> dims;
  std::vector<std::string> symbols;
  std::vector<AffineExpr> variables;
  for (Value* operand : operands) {
    if (!operand->type().isIndex())
      return fmt::format("a bound is an `index`; convert {} with `arith.index_cast`",
                         operand->label());
    bool isSymbol = isValidSymbol(operand, scope);
    if (!isSymbol && !isValidDim(operand, scope))
      return fmt::format("an affine bound cannot depend on {}; `scf.for` takes any index",
                         operand->label());
    std::vector<std::string>& role = isSymbol ? symbols : dims;
    auto position = static_cast<unsigned>(role.size());
    variables.push_back(isSymbol ? affineSymbol(context, position) : affineDim(context, position));
    role.push_back(operand->label());
  }
  Span<AffineExpr> roles = variables;
  std::vector<AffineExpr> results = mapToVector(map.results(), [&](AffineExpr result) {
    return substitute(result, roles.takeFront(map.numDims()), roles.dropFront(map.numDims()));
  });
  if (!std::ranges::all_of(results, isAffineInDims))
    return "this bound is not affine; compute it with `arith` ops, and use `scf.for`";
  AffineMap fitting = AffineMap::get(context, static_cast<unsigned>(dims.size()),
                                     static_cast<unsigned>(symbols.size()), results);
  if (fitting.singleConstant()) return fmt::format("write `{}`", *fitting.singleConstant());
  return fmt::format("write `{}({}){}`", fitting, joined(dims),
                     symbols.empty() ? "" : fmt::format("[{}]", joined(symbols)));
}

}  // namespace minir
