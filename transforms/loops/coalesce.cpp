// Coalescing: a perfect nest of `affine.for` or of `scf.for` becomes one loop over all its trips.
//
//   affine.for %i = 0 to %n {             %j_trips = affine.max (%m, 0)
//     affine.for %j = 0 to %m {     =>    affine.for %i_j = 0 to %n * %j_trips {
//       func.call @visit(%i, %j)            func.call @visit(%i_j floordiv %j_trips,
//                                                            %i_j mod %j_trips)
//
// Without the `max`, two negative bounds would give a positive product. Each inner loop has to run
// equally often every time. Iterations keep their order, so no dependence test is needed.
#include <algorithm>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Whether the inner loop's carried values stay right if it never starts again.
bool carriesAcrossRestarts(AnyForOp outer, AnyForOp inner) {
  bool neverChange = inner.carriedArguments() == inner.yield().operands();
  return (outer->numResults() == 0 && neverChange) || passesCarriedValuesThrough(outer, inner);
}

std::optional<Refusal> checkFixedTripCount(AnyForOp outermost, AnyForOp inner) {
  auto affine = inner->as<AffineForOp>();
  for (Value* operand :
       affine ? getTripCountMap(affine).operands : toVector(inner->operands().takeFront(3)))
    if (outermost->encloses(operand) || (affine && !isValidSymbol(operand, affineScope(*inner))))
      return unsupported(inner.loc(), "the trip count of {} varies with {}",
                         inner.inductionVariable()->label(), operand->label());
  return affine ? checkBoundsMayRunEarly(affine) : std::nullopt;
}

/// Whether the loop's variable can be worked out from a count of its trips.
std::optional<Refusal> checkCountable(AnyForOp loop) {
  if (loop.inductionVariable()->type().bitWidth() > 64)
    return unsupported(loop.loc(), "the loop's variable is wider than an index");
  auto affine = loop->as<AffineForOp>();
  if (!affine) return checkGivesNoSymbol(*loop);
  if (auto refusal = checkFarFromLimits(affine)) return refusal;
  return checkSingleExpr(*loop, affine.lowerBound(), BoundSide::Lower);
}

/// Why the last of `loops` cannot join those before it, if it cannot.
std::optional<Refusal> checkJoins(Span<AnyForOp> loops) {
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
  return std::nullopt;
}

/// Names the new value of a loop's variable, and lets it stand for that.
void takeOverIndex(Value* variable, Value* index) {
  if (!index->name() && !constantValue(index)) index->setName(variable->name());
  variable->replaceAllUsesWith(index);
}

// These two give the outermost loop its new bounds, and work out the old variables from `counter`.

void countAffineTrips(Span<AffineForOp> loops, Value* counter) {
  AffineForOp outermost = loops.front();
  Builder before = Builder::before(*outermost), inside = Builder::atStart(outermost.body());
  MapBuilder maps(before.context());
  std::vector<AffineExpr> totals = maps.add(getTripCountMap(outermost));
  // How many trips of the new loop one trip of each old loop takes, and how many that loop makes.
  std::vector<AffineExpr> strides(loops.size(), maps.constant(1)), trips = strides;
  for (size_t depth = loops.size() - 1; depth > 0; --depth) {
    if (std::optional<uint64_t> known = getConstantTripCount(loops[depth])) {
      trips[depth] = maps.constant(std::max<int64_t>(static_cast<int64_t>(*known), 1));
      if (*known == 0) totals = {maps.constant(0)};
    } else {
      Value* count = createMin(before, getTripCountMap(loops[depth]));
      count = createMax(before, maps.build({maps.addComposed(AppliedMap::ofSymbol(count)).front(),
                                            maps.constant(0)}));
      count->deriveName(loops[depth].inductionVariable(), "trips");
      trips[depth] = maps.symbol(count);
    }
    strides[depth - 1] = strides[depth] * trips[depth];
  }
  for (size_t depth = 0; depth < loops.size(); ++depth) {
    AffineForOp loop = loops[depth];
    if (!loop.inductionVariable()->hasUses()) continue;
    AffineExpr trip = floorDiv(maps.dim(counter), strides[depth]);
    if (depth > 0) trip = floorMod(trip, trips[depth]);
    AffineExpr start = toSingleExpr(maps, *outermost, loop.lowerBound(), BoundSide::Lower);
    takeOverIndex(loop.inductionVariable(),
                  createApply(inside, maps.build({start + trip * loop.step()})));
  }
  for (AffineExpr& total : totals) total = total * strides.front();
  LoopBounds{counter, AppliedMap::constant(before.context(), 0), maps.build(totals)}.applyTo(
      outermost);
}

// The count is an `index`, since the product of two narrow trip counts may not fit their type.
void countScfTrips(Span<ForOp> loops, Value* counter, ConstantPool& constants) {
  ForOp outermost = loops.front();
  Builder before = Builder::before(*outermost), inside = Builder::atStart(outermost.body());
  std::vector<Value*> trips = mapToVector(loops, [&](ForOp loop) {
    BoundArithmetic compute(before, constants, loop);
    return compute.cast(compute.tripCount(/*mayBeUnreached=*/loop != outermost), counter->type());
  });
  Value* rest = counter;
  for (size_t depth = loops.size(); depth-- > 0;) {
    ForOp loop = loops[depth];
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
  // The counter is the last argument for now, so that the old variable is still the first.
  Value* variable = outermost.inductionVariable();
  Value* counter = outermost.body().addArgument(outermost->context().indexType(), variable->loc());
  counter->setName(variable->name());
  for (AnyForOp inner : loops.dropFront())
    counter->deriveName(counter, inner.inductionVariable()->name().text());
  if (outermost->is<AffineForOp>())
    countAffineTrips(mapToVector(loops, [](AnyForOp loop) { return loop->as<AffineForOp>(); }),
                     counter);
  else
    countScfTrips(mapToVector(loops, [](AnyForOp loop) { return loop->as<ForOp>(); }), counter,
                  constants);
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
    if (auto refusal = checkJoins(Span<AnyForOp>(nest).takeFront(count))) return refusal;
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
      std::optional<Refusal> refusal = checkJoins(parts.back());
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
