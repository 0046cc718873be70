#include "transforms/loops/scf_remainder.h"

#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/remainder.h"

namespace minir {
namespace {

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
  CheckedInt longer = CheckedInt(*step) * factor;
  CheckedInt reach = longer + std::max<int64_t>(upper.value_or(0), 0);
  return !reach.overflowed() && reach.orMax() <= largestOfBoundType(loop);
}

}  // namespace

std::optional<Refusal> checkRemainderSplit(ForOp loop, int64_t factor) {
  if (factor <= largestOfBoundType(loop)) return std::nullopt;
  return unsupported(loop.loc(), "the factor {} does not fit the index type `{}`", factor,
                     loop.step()->type());
}

ScfSplit splitOffRemainder(ForOp loop, int64_t factor, ConstantPool& constants) {
  Builder builder = Builder::before(*loop);
  BoundArithmetic compute(builder, constants, loop);
  bool countsGroups = !takesLongerStep(loop, factor);
  ScfSplit split;
  Value* middle = nullptr;
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) {
    if (countsGroups) split.groups = compute.number(static_cast<int64_t>(*trips / factor));
    if (*trips % factor == 0) return split;
    auto steps = static_cast<int64_t>(*trips - *trips % factor);
    middle = advanceIndex(builder, constants, loop, loop.lower(), steps);
  } else {
    Value* allTrips = compute.tripCount();
    Value* groups = compute.binary(Opcode::DivUI, allTrips, compute.number(factor));
    Value* mainTrips = compute.binary(Opcode::MulI, groups, compute.number(factor));
    middle = compute.binary(Opcode::AddI, loop.lower(),
                            compute.binary(Opcode::MulI, mainTrips, loop.step()));
    if (countsGroups) {
      split.groups = groups;
      // With nothing left over, one more step could have wrapped around.
      middle = compute.choose(IntPredicate::Eq, mainTrips, allTrips, loop.upper(), middle);
    }
  }
  split.remainder = appendContinuation(*loop)->as<ForOp>();
  split.remainder.setLower(middle);
  loop.setUpper(middle);
  return split;
}

void stepOverGroups(ForOp loop, int64_t factor, const ScfSplit& split, ConstantPool& constants) {
  Builder builder = Builder::before(*loop);
  BoundArithmetic compute(builder, constants, loop);
  Value* longer = compute.binary(Opcode::MulI, loop.step(), compute.number(factor));
  if (!split.groups) return loop.setStep(longer);

  Value* oldIndex = loop.inductionVariable();
  Value* group = loop.body().insertArgument(0, oldIndex->type(), oldIndex->loc());
  group->deriveName(oldIndex, "group");
  builder.setPlace(loop.body(), loop.body().front());
  Value* index =
      compute.binary(Opcode::AddI, loop.lower(), compute.binary(Opcode::MulI, group, longer));
  oldIndex->replaceAllUsesWith(index);
  if (!index->name()) index->setName(oldIndex->name());
  loop.body().eraseArgument(1);
  loop.setLower(compute.number(0));
  loop.setUpper(split.groups);
  loop.setStep(compute.number(1));
}

Value* advanceIndex(Builder& builder, ConstantPool& constants, ForOp loop, Value* index,
                    int64_t steps) {
  BoundArithmetic compute(builder, constants, loop);
  if (steps == 0) return index;
  std::optional<int64_t> stride = constantInteger(loop.step());
  if (!stride)
    return compute.binary(Opcode::AddI, index,
                          compute.binary(Opcode::MulI, loop.step(), compute.number(steps)));
  uint64_t distance = static_cast<uint64_t>(*stride) * static_cast<uint64_t>(steps);
  if (std::optional<int64_t> start = constantInteger(index))
    return compute.number(static_cast<int64_t>(distance + static_cast<uint64_t>(*start)));
  return compute.binary(Opcode::AddI, index, compute.number(static_cast<int64_t>(distance)));
}

}  // namespace minir
