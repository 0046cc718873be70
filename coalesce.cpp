#include "transforms/loops/coalesce.h"

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/loops/band.h"
#include "transforms/loops/bound_arithmetic.h"

namespace minir {
namespace {

Value* coalescedIndex(Operation& loop) { return loop.region().front().argument(0); }

bool isOnlyChildLoop(Operation& outer, Operation& inner) {
  if (outer.is<ForOp>() && inner.is<ForOp>())
    return isPerfectlyNested({outer.as<ForOp>(), inner.as<ForOp>()});
  return outer.is<AffineForOp>() && inner.is<AffineForOp>() &&
         isPerfectlyNested({outer.as<AffineForOp>(), inner.as<AffineForOp>()});
}

/// Whether the inner loop's carried values stay right if it never starts again.
bool carriesAcrossRestarts(Operation& outer, Operation& inner) {
  const LoopLike* loop = inner.as<LoopLike>();
  bool neverChange = loop->carriedArguments(inner) == ValueRange(loop->yields(inner));
  return (outer.numResults() == 0 && neverChange) || passesCarriedValuesThrough(outer, inner);
}

std::optional<Refusal> checkFixedTripCount(Operation& outermost, Operation& inner) {
  auto affine = inner.as<AffineForOp>();
  for (Value* operand :
       affine ? getTripCountMap(affine).operands : toVector(inner.operands().takeFront(3)))
    if (outermost.encloses(operand) || (affine && !isValidSymbol(operand, affineScope(inner))))
      return unsupported(inner.loc(), "the trip count of {} varies with {}",
                         coalescedIndex(inner)->label(), operand->label());
  return affine ? checkBoundsMayRunEarly(affine) : std::nullopt;
}

/// Why the last of `loops` cannot join those before it, if it cannot.
std::optional<Refusal> checkJoins(Span<Operation*> loops) {
  Operation &outer = *loops[loops.size() - 2], &inner = *loops.back();
  std::string outerName = coalescedIndex(outer)->label(),
              innerName = coalescedIndex(inner)->label();
  if (!isOnlyChildLoop(outer, inner))
    return unsupported(
        outer.loc(),
        "the loops are not perfectly nested: {} is not the whole body of {}, or is of another kind",
        innerName, outerName);
  if (!carriesAcrossRestarts(outer, inner))
    return unsupported(inner.loc(), "{} and {} do not carry the same values", outerName, innerName);
  if (std::optional<Refusal> refusal = checkFixedTripCount(*loops.front(), inner)) return refusal;
  for (Operation* loop : {&outer, &inner}) {
    if (coalescedIndex(*loop)->type().bitWidth() > 64)
      return unsupported(loop->loc(), "the loop's variable is wider than an index");
    if (auto affine = loop->as<AffineForOp>())
      if (auto refusal = checkSingleExpr(*loop, affine.lowerBound(), BoundSide::Lower))
        return refusal;
  }
  CheckedInt total = 1;
  for (Operation* loop : loops)
    total *= static_cast<int64_t>(
        std::clamp<uint64_t>(getConstantTripCount(*loop).value_or(1), 1, INT64_MAX));
  if (total.overflowed())
    return unsupported(inner.loc(), "the product of the trip counts does not fit an index");
  return std::nullopt;
}

/// Names the new value of a loop's variable, and lets it stand for that.
void takeOverIndex(Operation& loop, Value* index) {
  if (!index->name() && !constantValue(index)) index->setName(coalescedIndex(loop)->name());
  coalescedIndex(loop)->replaceAllUsesWith(index);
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
    takeOverIndex(*loop, createApply(inside, maps.build({start + trip * loop.step()})));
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
      Value* offset =
          compute.binary(Opcode::MulI, compute.cast(trip, loop.step()->type()), loop.step());
      takeOverIndex(*loop, compute.binary(Opcode::AddI, offset, loop.lower()));
    }
    if (depth > 0) rest = compute.binary(Opcode::DivUI, rest, trips[depth]);
  }
  Value* total = trips.front();
  for (Value* count : Span<Value*>(trips).dropFront())
    total = BoundArithmetic(before, constants, outermost).binary(Opcode::MulI, total, count);
  outermost.setLower(constants.index(*outermost, 0));
  outermost.setUpper(total);
  outermost.setStep(constants.index(*outermost, 1));
}

void applyCoalesce(Span<Operation*> loops, ConstantPool& constants, PassContext& context) {
  if (loops.size() < 2) return;
  Operation& outermost = *loops.front();
  context.remarks.done(outermost.loc(), "coalesced {} loops", loops.size());
  // The counter is the last argument for now, so that the old variable is still the first.
  Block& body = outermost.region().front();
  Value* counter = body.addArgument(outermost.context().indexType(), body.argument(0)->loc());
  counter->setName(body.argument(0)->name());
  for (Operation* inner : loops.dropFront())
    counter->deriveName(counter, coalescedIndex(*inner)->name().text());
  if (outermost.is<AffineForOp>())
    countAffineTrips(mapToVector(loops, [](Operation* loop) { return loop->as<AffineForOp>(); }),
                     counter);
  else
    countScfTrips(mapToVector(loops, [](Operation* loop) { return loop->as<ForOp>(); }), counter,
                  constants);
  body.argument(0)->setType(counter->type());
  body.argument(0)->setName(counter->name());
  counter->replaceAllUsesWith(body.argument(0));
  body.eraseArgument(counter->index());

  for (Operation* inner : loops.dropFront()) {
    std::vector<Value*> arguments = {coalescedIndex(*inner)};
    append(arguments, ValueRange(inner->as<LoopLike>()->inits(*inner)));
    Rewriter rewriter = Builder::before(*inner);
    rewriter.replace(*inner, rewriter.inlineBlock(inner->region().front(), arguments));
  }
}

}  // namespace

std::optional<Refusal> coalesceLoops(Span<Operation*> loops, PassContext& context) {
  for (Operation* loop : loops)
    if (!loop->is<AffineForOp>() && !loop->is<ForOp>())
      return unsupported(loop->loc(), "`{}` is neither `affine.for` nor `scf.for`", loop->name());
  for (size_t count = 2; count <= loops.size(); ++count)
    if (std::optional<Refusal> refusal = checkJoins(loops.takeFront(count))) return refusal;
  ConstantPool constants;
  applyCoalesce(loops, constants, context);
  return std::nullopt;
}

void coalesceNests(Operation& root, PassContext& context) {
  std::vector<std::vector<Operation*>> parts;
  walk(root, [&](Operation& loop) {
    if (!loop.is<AffineForOp>() && !loop.is<ForOp>()) return;
    if (!parts.empty() && isOnlyChildLoop(*parts.back().back(), loop)) {
      parts.back().push_back(&loop);
      std::optional<Refusal> refusal = checkJoins(parts.back());
      if (!refusal) return;
      context.remarks.refused("coalesce", *refusal);
      parts.back().pop_back();
    }
    parts.push_back({&loop});
  });
  // Inner parts go first, while the bounds that they were checked with are as they were.
  ConstantPool constants;
  for (size_t part = parts.size(); part-- > 0;) applyCoalesce(parts[part], constants, context);
}

}  // namespace minir
