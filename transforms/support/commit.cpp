#include "transforms/support/commit.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "analysis/memory/effects.h"
#include "ir/context.h"
#include "ir/dialects/affine/operands.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/expand_affine.h"

namespace minir {
namespace {

bool isRoot(const Operation& op) { return op.has(Trait::IsolatedFromAbove) || !op.block(); }

std::vector<AffineApplyOp> appliesWithSymbols(Operation& root) {
  std::vector<AffineApplyOp> found;
  if (!root.context().hasMetKind(AffineApplyOp::kName)) return found;
  walk(root, [&](Operation& op) {
    if (auto apply = op.as<AffineApplyOp>(); apply && op.numOperands() > apply.map().numDims())
      found.push_back(apply);
  });
  return found;
}

/// Expands each of `applies` that has a dimension for a symbol.
void expandInvalid(Span<AffineApplyOp> applies) {
  ConstantPool constants;
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  for (AffineApplyOp apply : applies) {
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

/// Whether a symbol of an `affine.apply` may be computed from a result of `op`, and change its kind
/// with that.
bool resultsMayInvalidateApplies(Operation& op) {
  // At the top of a scope, whatever replaces a result is a symbol too.
  if (op.parentOp()->has(Trait::AffineScope)) return false;
  ValueSet seen;
  for (std::vector<Value*> pending = toVector(op.results()); !pending.empty();) {
    Value* value = pending.back();
    pending.pop_back();
    if (!canAffectValidity(value) || !seen.insert(value)) continue;
    for (Use& use : value->uses()) {
      Operation& user = *use.owner();
      auto apply = user.as<AffineApplyOp>();
      if (apply && use.index() >= apply.map().numDims()) return true;
      if (user.numRegions() == 0 || isMemoryEffectFree(user)) append(pending, user.results());
    }
  }
  return false;
}

/// What takes the place of a loop stands between the loops before and after it.
void commitBetweenNeighbours(Operation& loop, FunctionRef<void()> apply) {
  Block& block = *loop.block();
  Operation *before = loop.previous(), *after = loop.next();
  while (before && !before->is<LoopLike>()) before = before->previous();
  while (after && !after->is<LoopLike>()) after = after->next();
  apply();
  std::vector<AffineApplyOp> applies;
  for (Operation* op = before ? before->next() : block.front(); op != after; op = op->next())
    append(applies, appliesWithSymbols(*op));
  expandInvalid(applies);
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
  if (!isRoot(op) && !mayInvalidateApplies(op)) return apply();
  if (!isRoot(op) && op.is<LoopLike>() && !resultsMayInvalidateApplies(op))
    return commitBetweenNeighbours(op, apply);
  Operation& affected = isRoot(op) ? op : *op.parentOp();
  apply();
  expandInvalid(appliesWithSymbols(affected));
}

void commit(Operation& op, PassContext& context, FunctionRef<void()> apply) {
  // First, since `apply` may replace the arguments; and again for the plans that it makes itself.
  if (!context.isTrial) context.memory().stateAssumptions();
  if (op.is<LoopLike>())
    context.memory().changeWithin(op, [&] { commit(op, apply); });
  else
    commit(op, apply);
  if (context.isTrial) return context.memory().dropAssumptions();
  context.memory().stateAssumptions();
}

}  // namespace minir
