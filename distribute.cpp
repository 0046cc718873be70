#include "transforms/loops/distribute.h"

#include "analysis/dependence/dependences.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/loop_bounds.h"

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
  for (Value* count : counts)
    if (constantInteger(count).value_or(1) < 1)
      return unsupported(count->loc(), "the processor count {} is not positive", count->label());
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> mapLoopToProcessorIds(ForOp loop, ValueRange ids, ValueRange counts,
                                             PassContext& context) {
  if (std::optional<Refusal> refusal = checkProcessorGrid(loop, ids, counts)) return refusal;
  if (!context.force)
    if (std::optional<Conflict> conflict = Dependences(context.memory(), *loop).findCarried(*loop))
      return conflict->toRefusal(loop.loc());
  context.remarks.done(loop.loc(), "distributed {} over processors",
                       loop.inductionVariable()->label());

  Builder builder = Builder::before(*loop);
  ConstantPool constants;
  BoundArithmetic compute(builder, constants, loop);
  Value *id = ids.front(), *count = counts.front();
  for (size_t dimension = 1; dimension < ids.size(); ++dimension) {
    id = compute.binary(Opcode::AddI, compute.binary(Opcode::MulI, id, counts[dimension]),
                        ids[dimension]);
    count = compute.binary(Opcode::MulI, count, counts[dimension]);
  }
  loop.setLower(
      compute.binary(Opcode::AddI, compute.binary(Opcode::MulI, id, loop.step()), loop.lower()));
  loop.setStep(compute.binary(Opcode::MulI, count, loop.step()));
  return std::nullopt;
}

}  // namespace minir
