#include "transforms/loops/early_bounds.h"

#include <algorithm>
#include <optional>

#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/call_graph.h"
#include "transforms/loops/any_for.h"
#include "transforms/support/conditions.h"
#include "transforms/support/control_maps.h"

namespace minir {
namespace {

/// Whether the bounds of `loop`, or of one around it, look at `value`.
bool isBoundAround(Operation& loop, Value* value) {
  for (Operation* op = &loop; op; op = op->parentOp())
    if (op->is<AffineForOp>() && contains(AnyForOp::of(*op).boundOperands(), value)) return true;
  return false;
}

/// An operand of the bounds at `depth` that may be unset, and that no outer bound has looked at.
Value* findUnsetBound(Span<AffineForOp> band, size_t depth, PassContext& context) {
  for (Value* operand : AnyForOp::of(*band[depth]).boundOperands())
    if (!band.front()->encloses(operand) && mayBeUnsetIn(*band[depth - 1], operand, context))
      return operand;
  return nullptr;
}

/// The same for one that may be poison from an affine map.
Value* findOverflowedBound(Span<AffineForOp> band, size_t depth) {
  for (Value* operand : AnyForOp::of(*band[depth]).boundOperands())
    if (!band.front()->encloses(operand) && !isBoundAround(*band.front(), operand) &&
        mayHaveOverflowed(operand, *band.front()))
      return operand;
  return nullptr;
}

/// The results of the bounds at `depth` that may overflow in front of the band. One that the
/// outermost loop has too would have done so in the old program.
AppliedMap findOverflowingResults(Span<AffineForOp> band, size_t depth, IndexRanges& inFront) {
  MapBuilder maps(band.front()->context());
  auto resultsOf = [&](AffineForOp loop) {
    std::vector<AffineExpr> results = maps.add(loop.lowerBound());
    append(results, maps.add(loop.upperBound()));
    return results;
  };
  std::vector<AffineExpr> evaluated = resultsOf(band.front()), results = resultsOf(band[depth]);
  std::erase_if(results, [&](AffineExpr result) {
    return !result.isBinary() || contains(evaluated, result) ||
           !inFront.mayOverflow(maps.build({result}));
  });
  return maps.build(results);
}

bool hasTrips(AffineForOp loop) { return getConstantTripCount(loop).value_or(0) > 0; }

bool mayBeEndless(AffineForOp loop, IndexRanges& inFront) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) return *trips > kMostTrips;
  // A symbol that is known not to be far may still be `kFarIndex`, and be added to.
  return inFront.ofMin(loop.upperBound()).most > 4 * kFarIndex ||
         inFront.ofMax(loop.lowerBound()).least < -4 * kFarIndex;
}

}  // namespace

bool mayBeUnsetIn(Operation& loop, Value* value, PassContext& context) {
  return !isBoundAround(loop, value) &&
         context.memory().callGraph().unsetValues().mayBeUnset(value);
}

OrRefusal<EarlyBoundsGuard> planEarlyBounds(Span<AffineForOp> band,
                                            FunctionRef<bool(size_t depth)> isEarly,
                                            PassContext& context, bool mindsLength) {
  auto isInBand = [&](Value* operand) { return band.front()->encloses(operand); };
  auto varies = [&](AffineForOp loop) {
    return std::ranges::any_of(AnyForOp::of(*loop).boundOperands(), isInBand);
  };
  IndexRanges inFront(*band.front());
  inFront.assumeEnds(*band.front());
  EarlyBoundsGuard guard;
  for (size_t depth = band.size(); depth-- > 1;) {
    if ((band[depth]->numOperands() == 0 && !mindsLength) || !isEarly(depth)) continue;
    std::vector<AffineForOp> outers = toVector(band.takeFront(depth));
    std::erase_if(outers, hasTrips);
    if (outers.empty()) continue;
    // Whether a loop runs whose bounds vary cannot be tested in front of the band.
    auto untestable = std::ranges::find_if(outers, varies);
    Value* unset = findUnsetBound(band, depth, context);
    bool needsTest = mindsLength && mayBeEndless(band[depth], inFront);
    if (!unset) unset = findOverflowedBound(band, depth);
    AppliedMap overflowing = findOverflowingResults(band, depth, inFront);
    if (untestable == outers.end() && std::ranges::none_of(overflowing.operands, isInBand))
      needsTest |= overflowing.map.numResults() > 0;
    else if (overflowing.map.numResults() > 0)
      guard.untested = band[depth].op;
    if (unset && untestable != outers.end())
      return unsupported(band[depth].loc(), "the bound {} would be looked at even if {} never runs",
                         unset->label(), untestable->inductionVariable()->label())
          .note(unset->loc(), "it may then be poison, or never have been set");
    if (!unset && !needsTest) continue;
    if (!guard.mustRun.empty()) continue;  // The tests for a deeper loop serve this one too.
    for (AffineForOp outer : outers)
      if (!varies(outer)) guard.mustRun.push_back(LoopBounds::of(outer));
  }
  return guard;
}

bool needsNoGuardInAnyOrder(Span<AffineForOp> band, PassContext& context) {
  Operation& outermost = *band.front();
  IndexRanges inFront(outermost);
  auto mayBePoison = [&](Value* operand) {
    return context.memory().callGraph().unsetValues().mayBeUnset(operand) ||
           mayHaveOverflowed(operand, outermost);
  };
  return std::ranges::all_of(band, [&](AffineForOp loop) {
    auto isItOrRuns = [&](AffineForOp other) { return other == loop || hasTrips(other); };
    return std::ranges::all_of(band, isItOrRuns) ||
           (std::ranges::none_of(AnyForOp::of(*loop).boundOperands(), mayBePoison) &&
            !inFront.mayOverflow(loop.lowerBound()) && !inFront.mayOverflow(loop.upperBound()));
  });
}

// Each loop gets an `affine.if` of its own, since its bounds may be unset in turn.
void applyEarlyBounds(AffineForOp outermost, const EarlyBoundsGuard& guard) {
  for (const LoopBounds& loop : guard.mustRun) {
    MapBuilder maps(outermost->context());
    std::vector<AffineExpr> lowers = maps.add(loop.lower), margins;
    for (AffineExpr upper : maps.add(loop.upper))
      for (AffineExpr lower : lowers) margins.push_back(upper - lower - 1);
    std::erase_if(margins, [](AffineExpr each) { return each.isConstant() && each.value() >= 0; });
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
