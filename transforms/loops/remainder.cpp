#include "transforms/loops/remainder.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "analysis/dependence/domain.h"
#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

struct GroupedLoop {
  AnyForOp main;
  /// The prologues, and one loop for each upper bound that may leave a remainder.
  std::vector<Operation*> remainders;
};

// Bounds that are affine maps.

AffineForOp appendContinuation(AffineForOp loop) {
  return AnyForOp::of(*loop).appendCopy()->as<AffineForOp>();
}

bool isMultipleOf(AffineExpr count, int64_t factor) {
  return largestKnownDivisor(count) % factor == 0;
}

bool leavesNoRemainder(AffineForOp loop, int64_t factor) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) return *trips % factor == 0;
  return std::ranges::all_of(getTripCountMap(loop).map.results(),
                             [&](AffineExpr count) { return isMultipleOf(count, factor); });
}

/// With a longer step than 1, the last group may end past the upper bound, and the largest index.
bool mayEndTooHigh(AffineForOp loop, int64_t factor) {
  return loop.step() > 1 && !loop.hasConstantBounds() && !leavesNoRemainder(loop, factor) &&
         IndexRanges(*loop).of(loop.inductionVariable()).most > kFarIndex;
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

// Each result of the `max` but the first is rounded up to the start of a group, and the latest of
// those counts. An upper bound cannot take a maximum, so each gets a prologue, which starts no
// earlier than the ones before it end. Returns the lower bounds of the main loop.
std::vector<AffineExpr> splitOffPrologues(AffineForOp loop, int64_t factor, MapBuilder& maps,
                                          std::vector<Operation*>& prologues) {
  std::vector<AffineExpr> aligned = maps.addComposed(LoopBounds::of(loop).lower);
  for (size_t index = 1; index < aligned.size(); ++index) {
    AffineExpr end = alignUp(aligned[index], aligned.front(), factor);
    if (simplifyAffineExpr(end - aligned[index]) == maps.constant(0)) continue;
    auto prologue = AnyForOp::of(*loop).prependCopy()->as<AffineForOp>();
    prologue.inductionVariable()->deriveName(loop.inductionVariable(), "prologue");
    std::vector<AffineExpr> uppers = maps.add(loop.upperBound());
    uppers.push_back(end);
    prologue.setLowerBound(maps.build(aligned));
    prologue.setUpperBound(maps.build(uppers));
    prologues.push_back(prologue.op);
    aligned[index] = end;
  }
  loop.setLowerBound(maps.build(aligned));
  return aligned;
}

// Each upper bound of a `min` gives a place where the main loop would end, and the earliest counts.
// A lower bound cannot take a minimum, so each place gets a remainder loop. Two different places
// are a whole group apart, which leaves the later one's loop empty; of equal ones, only the first
// runs, because every loop also stops at the places before its own.
std::vector<Operation*> splitOffRemainders(AffineForOp loop, int64_t factor) {
  if (leavesNoRemainder(loop, factor)) return {};
  if (loop.hasConstantBounds()) return {splitConstantRange(loop, factor)};

  MapBuilder maps(loop->context());
  std::vector<Operation*> remainders;
  std::vector<AffineExpr> lowers;
  if (hasPrologue(loop, factor))
    lowers = splitOffPrologues(loop, factor, maps, remainders);
  else
    lowers = {toSingleExpr(maps, *loop, composeAffineMapAndOperands(pruneMax(loop.lowerBound())),
                           BoundSide::Lower)};
  AffineExpr lower = lowers.front();
  std::vector<AffineExpr> uppers = maps.addComposed(pruneMin(loop.upperBound()));
  std::vector<AffineExpr> remainderUppers = uppers;
  AffineForOp last = loop;
  for (AffineExpr& end : uppers) {
    AffineExpr trips = simplifyAffineExpr(ceilDiv(end - lower, loop.step()));
    if (isMultipleOf(trips, factor)) continue;
    end = lower + floorDiv(trips, factor) * (factor * loop.step());
    last = appendContinuation(last);
    std::vector<AffineExpr> starts = lowers;
    starts.push_back(end);
    last.setLowerBound(pruneMax(maps.build(starts)));
    last.setUpperBound(maps.build(remainderUppers));
    remainders.push_back(last.op);
    remainderUppers.push_back(end);
  }
  loop.setUpperBound(maps.build(uppers));
  return remainders;
}

// Bounds that are operands.

int64_t largestOfBoundType(OperandForOp loop) {
  return INT64_MAX >> (64 - loop.step()->type().bitWidth());
}

/// Whether the step can be multiplied, and the index take it after the last group, without
/// wrapping.
bool takesLongerStep(OperandForOp loop, int64_t factor) {
  std::optional<int64_t> step = constantInteger(loop.step());
  std::optional<int64_t> upper = constantInteger(loop.upper());
  if (!step || *step < 1 || (!upper && !loop.step()->type().isIndex())) return false;
  // With a step of 1 the last group ends at the upper bound at the latest.
  if (!upper && *step > 1 && IndexRanges(*loop).of(loop.inductionVariable()).most > kFarIndex)
    return false;
  if (upper && *upper < 0 && loop.isUnsigned()) return false;
  CheckedInt reach = CheckedInt(*step) * factor + std::max<int64_t>(upper.value_or(0), 0);
  return !reach.overflowed() && reach.orMax() <= largestOfBoundType(loop);
}

struct OperandGroups {
  Value* end = nullptr;    ///< Where the remainder starts; null if there is never one.
  Value* count = nullptr;  ///< Null if the loop can take a longer step instead of counting them.
};

OperandGroups computeOperandGroups(OperandForOp loop, int64_t factor, BoundArithmetic& compute) {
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
void countGroups(OperandForOp loop, Value* count, Value* longerStep, ConstantPool& constants) {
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

GroupedLoop groupByOperands(OperandForOp loop, int64_t factor, ConstantPool& constants,
                            FunctionRef<AnyForOp()> repeatBody) {
  Builder builder = Builder::before(*loop);
  BoundArithmetic compute(builder, constants, loop);
  OperandGroups groups = computeOperandGroups(loop, factor, compute);
  GroupedLoop grouped;
  if (groups.end) {
    OperandForOp remainder{loop.appendCopy()};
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

GroupedLoop groupByMaps(AffineForOp loop, int64_t factor, FunctionRef<AnyForOp()> repeatBody) {
  GroupedLoop grouped{.remainders = splitOffRemainders(loop, factor)};
  grouped.main = repeatBody();
  auto main = grouped.main->as<AffineForOp>();
  main.setStep(main.step() * factor);
  if (!grouped.remainders.empty()) simplifyBounds(main);
  for (Operation* rest : grouped.remainders) simplifyBounds(rest->as<AffineForOp>());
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
  if (auto refusal = checkTakesNewBounds(loop)) return refusal;
  checkRoomForCopies(loop, factor);
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  if (OperandForOp counted = OperandForOp::of(*loop)) {
    if (factor <= largestOfBoundType(counted)) return std::nullopt;
    return unsupported(loop.loc(), "the factor {} does not fit the index type `{}`", factor,
                       counted.step()->type());
  }
  auto affine = loop->as<AffineForOp>();
  if ((CheckedInt(affine.step()) * factor).overflowed())
    return unsupported(loop.loc(), "the step {} times {} does not fit an index", affine.step(),
                       factor);
  if (!hasPrologue(affine, factor))
    return mayEndTooHigh(affine, factor) ? checkFarFromLimits(affine) : checkTripCountFits(affine);
  // A prologue computes with each result of the bounds, also with one that stands for "no limit".
  if (auto refusal = checkFarFromLimits(affine)) return refusal;
  // With a longer step, which indices there are depends on which result of the `max` wins.
  if (affine.step() == 1) return std::nullopt;
  return checkSingleExpr(*loop, LoopBounds::of(affine).lower, BoundSide::Lower);
}

bool hasPrologue(AffineForOp loop, int64_t factor) {
  return loop.lowerMap().numResults() > 1 &&
         checkSingleExpr(*loop, LoopBounds::of(loop).lower, BoundSide::Lower) &&
         !leavesNoRemainder(loop, factor);
}

LinearExpr firstOfGroup(AffineForOp loop, int64_t factor, Domain& domain) {
  LoopBounds bounds = LoopBounds::of(loop);
  AffineSystem& system = domain.system;
  std::vector<LinearExpr> lowers = system.flatten(bounds.lower.map, bounds.lower.operands);
  LinearExpr start =
      hasPrologue(loop, factor) ? lowers.front() : system.extremum(lowers, /*isMax=*/true);
  int64_t span = factor * bounds.step;
  LinearExpr first = start + system.set.floorDiv(domain.loopVariable(0) - start, span) * span;
  for (const LinearExpr& lower : lowers) system.set.addLessEqual(lower, first);
  for (const LinearExpr& end : system.flatten(bounds.upper.map, bounds.upper.operands))
    system.set.addLess(first + (span - bounds.step), end);
  return first;
}

void runInGroups(AnyForOp loop, int64_t factor, ConstantPool& constants,
                 const GroupingOptions& options) {
  auto affine = loop->as<AffineForOp>();
  auto rewrite = [&] {
    GroupedLoop grouped = affine ? groupByMaps(affine, factor, options.repeatBody)
                                 : groupByOperands({loop}, factor, constants, options.repeatBody);
    for (Operation* rest : grouped.remainders)
      dissolveShortLoop(*rest, constants, options.unrollRemainder);
    dissolveShortLoop(*grouped.main, constants);
  };
  if (!affine) return rewrite();
  // The smallest index is a multiple of each power of two, but rounded down to any other it is
  // lost. The distance from a far lower bound back to the upper one can be as small.
  int64_t span = factor * affine.step();
  auto mayBeFarBelow = [&] {
    if (affine.hasConstantBounds()) return false;
    IndexRanges ranges(*affine);
    return ranges.ofMin(affine.upperBound()).least < INT64_MIN + span ||
           ranges.ofMax(affine.lowerBound()).most > kFarIndex;
  };
  bool mayRoundTooLow = !std::has_single_bit(static_cast<uint64_t>(span)) &&
                        !leavesNoRemainder(affine, factor) && mayBeFarBelow();
  if (!options.changesInnerBounds && !hasPrologue(affine, factor) &&
      !mayEndTooHigh(affine, factor) && (!mayRoundTooLow || settleUpperBound(affine, *affine)))
    return keepTripCountInRange(affine, rewrite);
  keepBoundsInRange(*affine, rewrite);
}

}  // namespace minir
