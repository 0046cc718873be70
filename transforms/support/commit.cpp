#include "transforms/support/commit.h"

#include <algorithm>
#include <variant>

#include "ir/dialects/affine/operands.h"
#include "ir/walk.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/expand_affine.h"

namespace minir {
namespace {

/// Expands each `affine.apply` in `root` that has a dimension for a symbol.
void expandInvalidApplies(Operation& root) {
  ConstantPool constants;
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  for (AffineApplyOp apply : collect<AffineApplyOp>(root)) {
    if (!findDimAmongSymbols(apply, symbols, dims)) continue;
    Rewriter rewriter = Builder::before(*apply);
    rewriter.replace(*apply, expandAffineMap(rewriter, constants, apply.applied()));
  }
}

/// Whether there can be any, in or after `op`, once that is rewritten or its results are replaced.
bool mayInvalidateApplies(Operation& op) {
  if (std::ranges::any_of(op.results(), canAffectValidity)) return true;
  ValueMap<bool> symbols;
  return !walk(op, [&](Operation& nested) {
    if (auto apply = nested.as<AffineApplyOp>())
      for (Value* operand : nested.operands().dropFront(apply.map().numDims()))
        if (!isValidSymbol(operand, affineScope(nested), &symbols)) return WalkAction::Stop;
    return WalkAction::Continue;
  });
}

}  // namespace

std::optional<Refusal> tryCheck(PassContext& context, FunctionRef<std::optional<Refusal>()> check) {
  auto passed = tryPlan(context, [&]() -> OrRefusal<std::monostate> {
    if (std::optional<Refusal> refusal = check()) return std::move(*refusal);
    return std::monostate();
  });
  if (passed) return std::nullopt;
  return std::move(passed.failure());
}

void commit(Operation& op, FunctionRef<void()> apply) {
  bool isRoot = op.has(Trait::IsolatedFromAbove) || !op.block();
  Operation* affected = isRoot ? &op : op.parentOp();
  bool isAtRisk = isRoot || mayInvalidateApplies(op);
  apply();
  if (isAtRisk) expandInvalidApplies(*affected);
}

void commit(Operation& op, PassContext& context, FunctionRef<void()> apply) {
  if (context.isTrial) {
    commit(op, apply);
    return context.memory().dropAssumptions();
  }
  // First, since `apply` may replace the arguments; and again for the plans that it makes itself.
  context.memory().stateAssumptions();
  commit(op, apply);
  context.memory().stateAssumptions();
}

}  // namespace minir
