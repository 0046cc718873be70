#include "transforms/loops/early_bounds.h"

#include <algorithm>

#include "analysis/loops/trip_count.h"
#include "analysis/memory/call_graph.h"
#include "transforms/loops/any_for.h"
#include "transforms/support/conditions.h"

namespace minir {
namespace {

/// An operand of the bounds at `depth` that may be unset, and that no outer bound has looked at.
Value* findUnsetBound(Span<AffineForOp> band, size_t depth, PassContext& context) {
  for (Value* operand : AnyForOp::of(*band[depth]).boundOperands())
    if (!band.front()->encloses(operand) && mayBeUnsetIn(*band[depth - 1], operand, context))
      return operand;
  return nullptr;
}

}  // namespace

bool mayBeUnsetIn(Operation& loop, Value* value, PassContext& context) {
  for (Operation* op = &loop; op; op = op->parentOp())
    if (auto around = op->as<AffineForOp>();
        around && contains(AnyForOp::of(*around).boundOperands(), value))
      return false;
  return context.memory().callGraph().unsetValues().mayBeUnset(value);
}

OrRefusal<EarlyBoundsGuard> planEarlyBounds(Span<AffineForOp> band,
                                            FunctionRef<bool(size_t depth)> isEarly,
                                            PassContext& context) {
  auto certainlyRuns = [](AffineForOp loop) { return getConstantTripCount(loop).value_or(0) > 0; };
  EarlyBoundsGuard guard;
  for (size_t depth = band.size(); depth-- > 1;) {
    Span<AffineForOp> outers = band.takeFront(depth);
    if (band[depth]->numOperands() == 0 || !isEarly(depth)) continue;
    if (std::ranges::all_of(outers, certainlyRuns)) continue;
    Value* unset = findUnsetBound(band, depth, context);
    if (!unset) continue;
    for (AffineForOp outer : outers) {
      if (certainlyRuns(outer)) continue;
      auto isInBand = [&](Value* operand) { return band.front()->encloses(operand); };
      if (std::ranges::any_of(AnyForOp::of(*outer).boundOperands(), isInBand))
        return unsupported(band[depth].loc(),
                           "the bound {} would be looked at even if {} never runs", unset->label(),
                           outer.inductionVariable()->label())
            .note(unset->loc(), "it may then never have been set");
      guard.mustRun.push_back(LoopBounds::of(outer));
    }
    break;  // These tests serve the loops further out too.
  }
  return guard;
}

// Each loop gets an `affine.if` of its own, since its bounds may be unset in turn.
void applyEarlyBounds(AffineForOp outermost, const EarlyBoundsGuard& guard) {
  for (const LoopBounds& loop : guard.mustRun) {
    MapBuilder maps(outermost->context());
    std::vector<AffineExpr> lowers = maps.add(loop.lower), margins;
    for (AffineExpr upper : maps.add(loop.upper))
      for (AffineExpr lower : lowers) margins.push_back(upper - lower - 1);
    Builder builder = Builder::before(*outermost);
    bool hasResults = outermost->numResults() > 0;
    AffineIfOp test =
        createIfNonNegative(builder, maps.build(margins), outermost->results().types(), hasResults);
    replaceByContainer(*outermost, *test, test.thenBlock());
    if (!hasResults) continue;
    Builder otherwise = Builder::atEnd(test.elseBlock());
    AffineYieldOp::create(otherwise, outermost.inits());
  }
}

}  // namespace minir
