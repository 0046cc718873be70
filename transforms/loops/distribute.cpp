// Distributing: an `scf.for` runs only the iterations of one processor, which takes every n-th.
//
//   scf.for %i = %lo to %hi step %s    =>    scf.for %i = %lo + %id * %s to %hi step %count * %s
//
// Unlike every other transform, this changes what one call computes: it takes the calls of all
// processors to do what the loop did. They run in any order, so the loop has to be parallel.
#include "analysis/dependence/dependences.h"
#include "analysis/loops/index_range.h"
#include "ir/checked.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

std::optional<Refusal> checkProcessorGrid(ForOp loop, ValueRange ids, ValueRange counts) {
  if (ids.empty() || ids.size() != counts.size())
    return unsupported(loop.loc(), "got {} and {}", counted(ids.size(), "processor id"),
                       counted(counts.size(), "count"));
  if (!loop.step()->type().isIndex())
    return unsupported(loop.loc(), "the loop counts in `{}`, where a longer step may wrap around",
                       loop.step()->type());
  for (ValueRange values : {ids, counts})
    for (Value* value : values)
      if (!value->type().isIndex() || !isAvailableAt(value, *loop))
        return unsupported(loop.loc(), "{} is not an `index` that is known before the loop",
                           value->label());
  CheckedInt step = constantInteger(loop.step()).value_or(1);
  for (size_t dimension = 0; dimension < ids.size(); ++dimension) {
    Value *id = ids[dimension], *count = counts[dimension];
    std::optional<int64_t> knownCount = constantInteger(count);
    if (knownCount.value_or(1) < 1)
      return unsupported(count->loc(), "the processor count {} is not positive", count->label());
    int64_t knownId = constantInteger(id).value_or(0);
    if (knownId < 0 || knownId >= knownCount.value_or(INT64_MAX))
      return unsupported(id->loc(), "the processor id {} is not from 0 to below {}", id->label(),
                         count->label());
    step *= knownCount.value_or(1);
  }
  if (step.orMax() > kLongestIndexDistance)
    return unsupported(loop.loc(), "the step times the number of processors is too large");
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> mapLoopToProcessorIds(ForOp loop, ValueRange ids, ValueRange counts,
                                             PassContext& context) {
  if (std::optional<Refusal> refusal = checkProcessorGrid(loop, ids, counts)) return refusal;
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  auto checkParallel = [&]() -> std::optional<Refusal> {
    std::optional<Conflict> conflict = Dependences(context.memory(), *loop).findCarried(*loop);
    return conflict ? std::optional(conflict->toRefusal(loop.loc())) : std::nullopt;
  };
  if (!context.force)
    if (std::optional<Refusal> refusal = tryCheck(context, checkParallel)) return refusal;
  context.remarks.done(loop.loc(), "distributed {} over processors",
                       loop.inductionVariable()->label());

  commit(*loop, context, [&] {
    Builder builder = Builder::before(*loop);
    ConstantPool constants;
    BoundArithmetic compute(builder, constants, loop);
    Value *id = ids.front(), *count = counts.front();
    for (size_t dimension = 1; dimension < ids.size(); ++dimension) {
      id = compute.add(compute.multiply(id, counts[dimension]), ids[dimension]);
      count = compute.multiply(count, counts[dimension]);
    }
    Value* first = compute.indexOfTrip(id);
    // Past the last trip, an index that starts far from 0 may wrap around into the range.
    if (IndexRanges(*loop).of(loop.lower()).most > kFarIndex) {
      Value* hasShare = createCmpI(builder, IntPredicate::Ult, id, compute.tripCount());
      first = createSelect(builder, hasShare, first, loop.upper());
    }
    loop.setLower(first);
    loop.setStep(compute.multiply(count, loop.step()));
  });
  return std::nullopt;
}

}  // namespace minir
