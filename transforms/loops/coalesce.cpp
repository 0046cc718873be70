// Coalescing: a perfect nest of loops of one kind becomes one loop over all its trips.
//
//                                         %i_trips = affine.max (%n, 0)
//   affine.for %i = 0 to %n {             %j_trips = affine.max (%m, 0)
//     affine.for %j = 0 to %m {     =>    affine.for %i_j = 0 to %i_trips * %j_trips {
//       func.call @visit(%i, %j)            func.call @visit(%i_j floordiv %j_trips,
//                                                            %i_j mod %j_trips)
//
// Without the `max`, negative bounds could give a positive product. Each inner loop has to run
// equally often every time. Iterations keep their order, so no dependence test is needed.
#include <algorithm>
#include <vector>

#include "analysis/loops/index_range.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/call_graph.h"
#include "ir/checked.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// Whether the inner loop's carried values stay right if it never starts again.
bool carriesAcrossRestarts(AnyForOp outer, AnyForOp inner) {
  bool neverChange = inner.carriedArguments() == inner.yield().operands();
  return (outer->numResults() == 0 && neverChange) || passesCarriedValuesThrough(outer, inner);
}

std::optional<Refusal> checkFixedTripCount(AnyForOp outermost, AnyForOp inner) {
  auto affine = inner->as<AffineForOp>();
  for (Value* operand : affine ? getTripCountMap(affine).operands : toVector(inner.boundOperands()))
    if (outermost->encloses(operand) || (affine && !isValidSymbol(operand, affineScope(*inner))))
      return unsupported(inner.loc(), "the trip count of {} varies with {}",
                         inner.inductionVariable()->label(), operand->label());
  return affine ? checkBoundsMayRunEarly(affine) : std::nullopt;
}

bool areSymbolsBefore(ValueRange values, Operation& place) {
  return std::ranges::all_of(values, [&](Value* value) {
    return !place.encloses(value) && isValidSymbol(value, affineScope(place));
  });
}

std::vector<AffineForOp> asAffineLoops(Span<AnyForOp> loops) {
  return mapToVector(loops, [](AnyForOp loop) { return loop->as<AffineForOp>(); });
}

/// The candidates for the trip count, as they would be computed in front of the nest.
AppliedMap tripCountsOf(AffineForOp loop) {
  LoopBounds bounds = LoopBounds::of(loop);
  MapBuilder maps(loop->context());
  std::vector<AffineExpr> lowers = maps.addComposed(bounds.lower), counts;
  for (AffineExpr upper : maps.addComposed(bounds.upper))
    for (AffineExpr lower : lowers) counts.push_back(ceilDiv(upper - lower, loop.step()));
  return pruneMin(maps.build(counts));
}

/// The range that holds all those candidates.
IndexRange rangeOfTripCounts(AffineForOp loop, AffineForOp outermost) {
  IndexRanges ranges(*outermost);
  ranges.assumeEnds(*outermost);
  AppliedMap counts = tripCountsOf(loop);
  return {ranges.ofMin(counts).least, ranges.ofMax(counts).most, ranges.mayOverflow(counts)};
}

/// A count that may overflow, or be multiplied although it is far, has to be made of symbols: only
/// then can it be brought into range first. If its bounds themselves may overflow, that holds for
/// the loops around it too, which have to be tested.
std::optional<Refusal> checkTripCountsFit(Span<AffineForOp> loops) {
  IndexRanges inFront(*loops.front());
  inFront.assumeEnds(*loops.front());
  bool canTestOuters = true;
  for (AffineForOp loop : loops) {
    if (getConstantTripCount(loop)) continue;
    IndexRange counts = rangeOfTripCounts(loop, loops.front());
    bool isAtRisk =
        counts.mayOverflow || (loop == loops.front() && !counts.isWithin(2 * kFarIndex));
    bool hasSymbols = areSymbolsBefore(AnyForOp::of(*loop).boundOperands(), *loops.front());
    bool needsTest =
        inFront.mayOverflow(loop.lowerBound()) || inFront.mayOverflow(loop.upperBound());
    if (hasSymbols ? needsTest && !canTestOuters : isAtRisk)
      return unsupported(loop.loc(), "a bound of {} may be so far from 0 that new bounds overflow",
                         loop.inductionVariable()->label());
    canTestOuters &= hasSymbols;
  }
  return std::nullopt;
}

OrRefusal<EarlyBoundsGuard> planCoalesceGuard(Span<AffineForOp> loops, PassContext& context) {
  return planEarlyBounds(loops, [](size_t) { return true; }, context);
}

/// The trip counts of all loops are computed in front of the nest, even if an outer one is empty.
std::optional<Refusal> checkCountsMayComeFirst(Span<AnyForOp> loops, PassContext& context) {
  if (OperandForOp inner = OperandForOp::of(*loops.back())) {
    if (!context.memory().callGraph().unsetValues().mayBeUnset(inner.step())) return std::nullopt;
    return unsupported(inner.loc(), "the step {} may be unset while the loops around it are empty",
                       inner.step()->label());
  }
  std::vector<AffineForOp> nest = asAffineLoops(loops);
  if (OrRefusal<EarlyBoundsGuard> guard = planCoalesceGuard(nest, context); !guard)
    return guard.failure();
  return checkTripCountsFit(nest);
}

/// Whether the loop's variable can be worked out from a count of its trips.
std::optional<Refusal> checkCountable(AnyForOp loop) {
  if (auto refusal = checkTakesNewBounds(loop)) return refusal;
  if (loop.inductionVariable()->type().bitWidth() > 64)
    return unsupported(loop.loc(), "the loop's variable is wider than an index");
  auto affine = loop->as<AffineForOp>();
  if (!affine) return checkGivesNoSymbol(*loop);
  if (auto refusal = checkFarFromLimits(affine)) return refusal;
  return checkSingleExpr(*loop, affine.lowerBound(), BoundSide::Lower);
}

/// Why the last of `loops` cannot join those before it, if it cannot.
std::optional<Refusal> checkJoins(Span<AnyForOp> loops, PassContext& context) {
  AnyForOp outer = loops[loops.size() - 2], inner = loops.back();
  auto label = [](AnyForOp loop) { return loop.inductionVariable()->label(); };
  if (!isWholeBodyOf(*inner, *outer))
    return unsupported(
        outer.loc(),
        "the loops are not perfectly nested: {} is not the whole body of {}, or is of another kind",
        label(inner), label(outer));
  if (!carriesAcrossRestarts(outer, inner))
    return unsupported(inner.loc(), "{} and {} do not carry the same values", label(outer),
                       label(inner));
  if (auto refusal = checkFixedTripCount(loops.front(), inner)) return refusal;
  for (AnyForOp loop : {outer, inner})
    if (auto refusal = checkCountable(loop)) return refusal;
  CheckedInt total = 1;
  for (AnyForOp loop : loops)
    total *= static_cast<int64_t>(
        std::clamp<uint64_t>(getConstantTripCount(*loop).value_or(1), 1, INT64_MAX));
  if (total.overflowed())
    return unsupported(inner.loc(), "the product of the trip counts does not fit an index");
  return checkCountsMayComeFirst(loops, context);
}

/// Names the new value of a loop's variable, and lets it stand for that.
void takeOverIndex(Value* variable, Value* index) {
  if (!index->name() && !constantValue(index)) index->setName(variable->name());
  variable->replaceAllUsesWith(index);
}

/// The trip count as one symbol that is not negative.
Value* createTripCount(Builder& builder, AffineForOp loop) {
  MapBuilder maps(builder.context());
  Value* count = createMin(builder, tripCountsOf(loop));
  count = createMax(builder, maps.build({maps.addComposed(AppliedMap::ofSymbol(count)).front(),
                                         maps.constant(0)}));
  count->deriveName(loop.inductionVariable(), "trips");
  return count;
}

// These two give the outermost loop its new bounds, and work out the old variables from `counter`.

void countAffineTrips(Span<AffineForOp> loops, Value* counter) {
  AffineForOp outermost = loops.front();
  for (AffineForOp loop : loops)
    if (!getConstantTripCount(loop) && rangeOfTripCounts(loop, outermost).mayOverflow)
      settleUpperBound(loop, *outermost);
  Builder before = Builder::before(*outermost), inside = Builder::atStart(outermost.body());
  MapBuilder maps(before.context());
  // A known count stands alone: a candidate that never wins may be too far from 0 to multiply.
  std::optional<uint64_t> outerTrips = getConstantTripCount(outermost);
  AppliedMap outerCounts =
      outerTrips ? AppliedMap::constant(before.context(), static_cast<int64_t>(*outerTrips))
                 : tripCountsOf(outermost);
  bool isOneSymbol =
      !outerTrips && areSymbolsBefore(outerCounts.operands, *outermost) &&
      (outerCounts.map.numResults() > 1 || rangeOfTripCounts(outermost, outermost).mayBeFar());
  std::vector<AffineExpr> totals = maps.add(
      isOneSymbol ? AppliedMap::ofSymbol(createTripCount(before, outermost)) : outerCounts);
  // How many trips of the new loop one trip of each old loop takes, and how many that loop makes.
  std::vector<AffineExpr> strides(loops.size(), maps.constant(1)), trips = strides;
  for (size_t depth = loops.size() - 1; depth > 0; --depth) {
    if (std::optional<uint64_t> known = getConstantTripCount(loops[depth])) {
      trips[depth] = maps.constant(std::max<int64_t>(static_cast<int64_t>(*known), 1));
      if (*known == 0) totals = {maps.constant(0)};
    } else {
      trips[depth] = maps.symbol(createTripCount(before, loops[depth]));
    }
    strides[depth - 1] = strides[depth] * trips[depth];
  }
  for (size_t depth = 0; depth < loops.size(); ++depth) {
    AffineForOp loop = loops[depth];
    if (!loop.inductionVariable()->hasUses()) continue;
    AffineExpr trip = floorDiv(maps.dim(counter), strides[depth]);
    if (depth > 0) trip = floorMod(trip, trips[depth]);
    AffineExpr start = toSingleExpr(maps, *outermost, LoopBounds::of(loop).lower, BoundSide::Lower);
    takeOverIndex(loop.inductionVariable(),
                  createApply(inside, maps.build({start + trip * loop.step()})));
  }
  for (AffineExpr& total : totals) total = total * strides.front();
  LoopBounds{counter, AppliedMap::constant(before.context(), 0), maps.build(totals)}.applyTo(
      outermost);
}

// The count is an `index`, since the product of two narrow trip counts may not fit their type.
void countOperandTrips(Span<OperandForOp> loops, Value* counter, ConstantPool& constants,
                       UnsetValues& unset) {
  OperandForOp outermost = loops.front();
  Builder before = Builder::before(*outermost), inside = Builder::atStart(outermost.body());
  std::vector<Value*> trips;
  for (OperandForOp loop : loops) {
    BoundArithmetic compute(before, constants, loop);
    Value* count =
        compute.cast(compute.tripCount(/*mayBeUnreached=*/!trips.empty()), counter->type());
    // A bound that was never set must not count while an outer loop is empty.
    if (!constantValue(count) && (unset.mayBeUnset(loop.lower()) || unset.mayBeUnset(loop.upper())))
      for (size_t outer = trips.size(); outer-- > 0;) {
        if (constantInteger(trips[outer]).value_or(0) != 0) continue;
        Value* zero = constants.index(*outermost, 0);
        count = compute.chooseIfEqual(trips[outer], zero, zero, count);
      }
    trips.push_back(count);
  }
  Value* rest = counter;
  for (size_t depth = loops.size(); depth-- > 0;) {
    OperandForOp loop = loops[depth];
    BoundArithmetic compute(inside, constants, loop);
    if (loop.inductionVariable()->hasUses()) {
      Value* trip = depth == 0 ? rest : compute.binary(Opcode::RemUI, rest, trips[depth]);
      takeOverIndex(loop.inductionVariable(),
                    compute.indexOfTrip(compute.cast(trip, loop.step()->type())));
    }
    if (depth > 0) rest = compute.binary(Opcode::DivUI, rest, trips[depth]);
  }
  Value* total = trips.front();
  for (Value* count : Span<Value*>(trips).dropFront())
    total = BoundArithmetic(before, constants, outermost).multiply(total, count);
  outermost.setLower(constants.index(*outermost, 0));
  outermost.setUpper(total);
  outermost.setStep(constants.index(*outermost, 1));
}

void applyCoalesce(Span<AnyForOp> loops, ConstantPool& constants, PassContext& context) {
  if (loops.size() < 2) return;
  AnyForOp outermost = loops.front();
  context.remarks.done(outermost.loc(), "coalesced {} loops", loops.size());
  bool hasMaps = !OperandForOp::of(*outermost);
  if (hasMaps) {
    std::vector<AffineForOp> nest = asAffineLoops(loops);
    if (OrRefusal<EarlyBoundsGuard> guard = planCoalesceGuard(nest, context);
        guard && !guard->mustRun.empty())
      keepBoundsInRange(
          *outermost, [&] { applyEarlyBounds(nest.front(), *guard); },
          &context.memory().callGraph());
  }
  // The counter is the last argument for now, so that the old variable is still the first.
  Value* variable = outermost.inductionVariable();
  Value* counter = outermost.body().addArgument(outermost->context().indexType(), variable->loc());
  counter->setName(variable->name());
  for (AnyForOp inner : loops.dropFront())
    counter->deriveName(counter, inner.inductionVariable()->name().text());
  auto withOperands = [](AnyForOp loop) { return OperandForOp{loop}; };
  if (hasMaps)
    countAffineTrips(asAffineLoops(loops), counter);
  else
    countOperandTrips(mapToVector(loops, withOperands), counter, constants,
                      context.memory().callGraph().unsetValues());
  variable->setType(counter->type());
  variable->setName(counter->name());
  counter->replaceAllUsesWith(variable);
  outermost.body().eraseArgument(counter->index());

  for (AnyForOp inner : loops.dropFront()) {
    Rewriter rewriter = Builder::before(*inner);
    inner.replaceByBody(rewriter, inner.inductionVariable(), inner.inits());
  }
}

}  // namespace

std::optional<Refusal> coalesceLoops(Span<Operation*> loops, PassContext& context) {
  for (Operation* loop : loops)
    if (auto refusal = AnyForOp::check(*loop)) return refusal;
  auto nest = mapToVector(loops, [](Operation* loop) { return AnyForOp::of(*loop); });
  for (size_t count = 2; count <= nest.size(); ++count)
    if (auto refusal = checkJoins(Span<AnyForOp>(nest).takeFront(count), context)) return refusal;
  ConstantPool constants;
  if (!nest.empty()) commit(*nest.front(), [&] { applyCoalesce(nest, constants, context); });
  return std::nullopt;
}

void coalesceNests(Operation& root, PassContext& context) {
  std::vector<std::vector<AnyForOp>> parts;
  walk(root, [&](Operation& op) {
    AnyForOp loop = AnyForOp::of(op);
    if (!loop) return;
    if (!parts.empty() && isWholeBodyOf(op, *parts.back().back())) {
      parts.back().push_back(loop);
      std::optional<Refusal> refusal = checkJoins(parts.back(), context);
      if (!refusal) return;
      context.remarks.refused("coalesce", *refusal);
      parts.back().pop_back();
    }
    parts.push_back({loop});
  });
  // Inner parts go first, while the bounds that they were checked with are as they were.
  ConstantPool constants;
  commit(root, [&] {
    for (size_t part = parts.size(); part-- > 0;) applyCoalesce(parts[part], constants, context);
  });
}

}  // namespace minir
