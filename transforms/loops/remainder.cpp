#include "transforms/loops/remainder.h"

#include <algorithm>

#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/support/affine_validity.h"

namespace minir {
namespace {

/// Puts a copy of a loop after it, which carries on from its results and takes over their uses.
template <class Loop>
Loop appendContinuation(Loop loop) {
  CloneMap map;
  Operation* next = Builder::after(*loop).clone(*loop, map);
  loop->replaceAllUsesWith(next->results());
  unsigned firstInit = loop->numOperands() - loop->numResults();
  for (Value* result : loop->results()) next->setOperand(firstInit + result->index(), result);
  return next->as<Loop>();
}

// affine.for

bool isMultipleOf(AffineExpr count, int64_t factor) {
  return largestKnownDivisor(count) % factor == 0;
}

bool leavesNoRemainder(AffineForOp loop, int64_t factor) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) return *trips % factor == 0;
  return std::ranges::all_of(getTripCountMap(loop).map.results(),
                             [&](AffineExpr count) { return isMultipleOf(count, factor); });
}

Operation* splitConstantRange(AffineForOp loop, int64_t factor) {
  uint64_t trips = *getConstantTripCount(loop);
  // Unsigned, because the distance may not fit although the bound does.
  auto middle =
      static_cast<int64_t>(*loop.constantLower() + (trips - trips % factor) * loop.step());
  AffineForOp remainder = appendContinuation(loop);
  loop.setUpperBound(middle);
  remainder.setLowerBound(middle);
  return remainder.op;
}

// Each upper bound of a `min` gives a place where the main loop would end, and the earliest counts.
// A lower bound cannot take a minimum, so each place gets a remainder loop. Two different places
// are a whole group apart, which leaves the later one's loop empty; of equal ones, only the first
// runs, because every loop also stops at the places before its own.
std::vector<Operation*> splitOffRemainders(AffineForOp loop, int64_t factor) {
  if (leavesNoRemainder(loop, factor)) return {};
  if (loop.hasConstantBounds()) return {splitConstantRange(loop, factor)};

  MapBuilder maps(loop->context());
  AppliedMap start = composeAffineMapAndOperands(pruneMax(loop.lowerBound()));
  AffineExpr lower = toSingleExpr(maps, *loop, start, BoundSide::Lower);
  std::vector<AffineExpr> uppers = maps.addComposed(pruneMin(loop.upperBound()));
  std::vector<AffineExpr> remainderUppers = uppers;
  std::vector<Operation*> remainders;
  AffineForOp last = loop;
  for (AffineExpr& end : uppers) {
    AffineExpr trips = simplifyAffineExpr(ceilDiv(end - lower, loop.step()));
    if (isMultipleOf(trips, factor)) continue;
    end = lower + floorDiv(trips, factor) * (factor * loop.step());
    last = appendContinuation(last);
    last.setLowerBound(pruneMax(maps.build({lower, end})));
    last.setUpperBound(maps.build(remainderUppers));
    remainders.push_back(last.op);
    remainderUppers.push_back(end);
  }
  loop.setUpperBound(maps.build(uppers));
  return remainders;
}

// scf.for

int64_t largestOfBoundType(ForOp loop) {
  return INT64_MAX >> (64 - loop.step()->type().bitWidth());
}

/// Whether the step can be multiplied, and the index take it after the last group, without
/// wrapping. As in the affine ops, an `index` that is not a constant is taken to be far from its
/// limits.
bool takesLongerStep(ForOp loop, int64_t factor) {
  std::optional<int64_t> step = constantInteger(loop.step());
  std::optional<int64_t> upper = constantInteger(loop.upper());
  if (!step || *step < 1 || (!upper && !loop.step()->type().isIndex())) return false;
  if (upper && *upper < 0 && loop.isUnsigned()) return false;
  CheckedInt reach = CheckedInt(*step) * factor + std::max<int64_t>(upper.value_or(0), 0);
  return !reach.overflowed() && reach.orMax() <= largestOfBoundType(loop);
}

struct ScfGroups {
  Value* end = nullptr;    ///< Where the remainder starts; null if there is never one.
  Value* count = nullptr;  ///< Null if the loop can take a longer step instead of counting them.
};

ScfGroups computeScfGroups(ForOp loop, int64_t factor, BoundArithmetic& compute) {
  bool needsCount = !takesLongerStep(loop, factor);
  if (std::optional<uint64_t> trips = getConstantTripCount(*loop)) {
    Value* count = needsCount ? compute.number(static_cast<int64_t>(*trips / factor)) : nullptr;
    if (*trips % factor == 0) return {nullptr, count};
    return {compute.advance(loop.lower(), static_cast<int64_t>(*trips - *trips % factor)), count};
  }
  Value* trips = compute.tripCount();
  Value* count = compute.binary(Opcode::DivUI, trips, compute.number(factor));
  Value* mainTrips = compute.multiply(count, compute.number(factor));
  Value* end = compute.add(loop.lower(), compute.multiply(mainTrips, loop.step()));
  if (!needsCount) return {end, nullptr};
  // With nothing left over, one more step could have wrapped around.
  return {compute.chooseIfEqual(mainTrips, trips, loop.upper(), end), count};
}

/// Lets the loop run from 0 to `count`, and computes the old index in its body.
void countGroups(ForOp loop, Value* count, Value* longerStep, ConstantPool& constants) {
  Builder builder = Builder::atStart(loop.body());
  BoundArithmetic compute(builder, constants, loop);
  Value* oldIndex = loop.inductionVariable();
  Value* group = loop.body().insertArgument(0, oldIndex->type(), oldIndex->loc());
  group->deriveName(oldIndex, "group");
  Value* index = compute.add(loop.lower(), compute.multiply(group, longerStep));
  oldIndex->replaceAllUsesWith(index);
  if (!index->name()) index->setName(oldIndex->name());
  loop.body().eraseArgument(1);
  loop.setLower(compute.number(0));
  loop.setUpper(count);
  loop.setStep(compute.number(1));
}

GroupedLoop runScfInGroups(ForOp loop, int64_t factor, ConstantPool& constants,
                           FunctionRef<AnyForOp()> repeatBody) {
  Builder builder = Builder::before(*loop);
  BoundArithmetic compute(builder, constants, loop);
  ScfGroups groups = computeScfGroups(loop, factor, compute);
  GroupedLoop grouped;
  if (groups.end) {
    ForOp remainder = appendContinuation(loop);
    remainder.setLower(groups.end);
    loop.setUpper(groups.end);
    grouped.remainders = {remainder.op};
  }
  grouped.main = repeatBody();
  Value* longerStep = compute.multiply(loop.step(), compute.number(factor));
  if (groups.count)
    countGroups(loop, groups.count, longerStep, constants);
  else
    loop.setStep(longerStep);
  return grouped;
}

}  // namespace

void checkRoomForCopies(AnyForOp loop, int64_t copies) {
  if (copies < 2) return;
  // An iteration counts even if it has no ops, since carried values are still passed through it.
  CheckedInt newOps = CheckedInt(countOps(loop.body())) * (copies - 1);
  loop->context().checkRoomForOps(newOps.orMax(), loop.loc());
}

std::optional<Refusal> checkGroups(AnyForOp loop, int64_t factor) {
  checkRoomForCopies(loop, factor);
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  if (auto scf = loop->as<ForOp>()) {
    if (factor <= largestOfBoundType(scf)) return std::nullopt;
    return unsupported(loop.loc(), "the factor {} does not fit the index type `{}`", factor,
                       scf.step()->type());
  }
  auto affine = loop->as<AffineForOp>();
  if ((CheckedInt(affine.step()) * factor).overflowed())
    return unsupported(loop.loc(), "the step {} times {} does not fit an index", affine.step(),
                       factor);
  std::optional<Refusal> refusal = checkSingleExpr(*loop, affine.lowerBound(), BoundSide::Lower);
  return refusal && !leavesNoRemainder(affine, factor) ? refusal : std::nullopt;
}

GroupedLoop runInGroups(AnyForOp loop, int64_t factor, ConstantPool& constants,
                        FunctionRef<AnyForOp()> repeatBody) {
  if (auto scf = loop->as<ForOp>()) return runScfInGroups(scf, factor, constants, repeatBody);
  GroupedLoop grouped{.remainders = splitOffRemainders(loop->as<AffineForOp>(), factor)};
  grouped.main = repeatBody();
  auto main = grouped.main->as<AffineForOp>();
  main.setStep(main.step() * factor);
  return grouped;
}

}  // namespace minir
