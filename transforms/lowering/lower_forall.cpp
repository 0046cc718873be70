#include "transforms/lowering/lower_forall.h"

#include <vector>

#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/walk.h"
#include "transforms/support/commit.h"
#include "transforms/support/constant_pool.h"

namespace minir {
namespace {

std::optional<Refusal> checkForallLowerable(ForallOp loop) {
  for (MixedIndex step : loop.steps())
    if (step.constant().value_or(1) < 1)
      return unsupported(loop.loc(), "the step {} is not positive", *step.constant());
  for (Operation& op : loop.terminator().body().ops())
    if (!op.is<ParallelInsertSliceOp>())
      return unsupported(op.loc(), "what `{}` does to a shared output is not known", op.name());
  return std::nullopt;
}

/// The bounds as values. A loop with no index runs once, so it gets one that goes from 0 to 1.
struct ForallRanges {
  ForallRanges(ForallOp loop, ConstantPool& constants) {
    auto valuesOf = [&](MixedList list, int64_t ifEmpty) {
      if (list.empty()) list = {ifEmpty};
      return mapToVector(list, [&](MixedIndex index) { return constants.valueOf(*loop, index); });
    };
    lowers = valuesOf(loop.lowers(), 0);
    uppers = valuesOf(loop.uppers(), 1);
    steps = valuesOf(loop.steps(), 1);
  }

  std::vector<Value*> lowers, uppers, steps;
};

/// Moves the body, but for its terminator, to the rewriter's place.
void moveForallBody(ForallOp loop, Rewriter& rewriter, ValueRange indices, ValueRange shared) {
  std::vector<Value*> arguments = toVector(indices.takeFront(loop.numLoops()));
  append(arguments, shared);
  for (Value* old : loop.body().arguments()) arguments[old->index()]->setName(old->name());
  rewriter.inlineBlock(loop.body(), arguments);
}

void applyForallToFor(ForallOp loop, ConstantPool& constants) {
  ForallRanges ranges(loop, constants);
  Rewriter rewriter = Builder::before(*loop);
  std::vector<ForOp> nest;
  std::vector<Value*> indices;
  std::vector<Value*> carried = toVector(ValueRange(loop.outputs()));
  for (size_t depth = 0; depth < ranges.steps.size(); ++depth) {
    ForOp inner = nest.emplace_back(ForOp::create(
        rewriter, ranges.lowers[depth], ranges.uppers[depth], ranges.steps[depth], carried));
    indices.push_back(inner.inductionVariable());
    carried = toVector(inner.carriedArguments());
    rewriter.setPlace(inner.body(), inner.body().front());
  }
  moveForallBody(loop, rewriter, indices, carried);
  for (Operation& op : loop.terminator().body().ops()) {
    auto insert = op.as<ParallelInsertSliceOp>();
    Value*& dest = carried[insert.dest()->index() - 1];
    rewriter.setLoc(op.loc());
    dest = InsertSliceOp::create(rewriter, insert.source(), dest, insert.slice())->result();
  }
  for (size_t depth = nest.size(); !carried.empty() && depth-- > 0;) {
    Builder end = Builder::atEnd(nest[depth].body());
    YieldOp::create(end, carried);
    carried = toVector(nest[depth]->results());
  }
  rewriter.replace(*loop, carried);
}

void applyForallToParallel(ForallOp loop, ConstantPool& constants) {
  ForallRanges ranges(loop, constants);
  Rewriter rewriter = Builder::before(*loop);
  ParallelOp parallel = ParallelOp::create(rewriter, ranges.lowers, ranges.uppers, ranges.steps);
  parallel->setAttrs(loop->attrs());
  parallel->setAttr("mapping", loop->property(ForallOp::kMapping));
  rewriter.setPlaceBefore(*parallel.reduce());
  moveForallBody(loop, rewriter, parallel.inductionVariables(), {});
  rewriter.erase(*loop);
}

void lowerEachForall(Operation& root, PassContext& context,
                     std::optional<Refusal> (*lower)(ForallOp, ConstantPool&)) {
  ConstantPool constants;
  for (ForallOp loop : collect<ForallOp>(root))
    if (std::optional<Refusal> refusal = lower(loop, constants))
      context.remarks.refused("lower", *refusal);
}

}  // namespace

std::optional<Refusal> forallToForLoop(ForallOp loop, ConstantPool& constants) {
  if (std::optional<Refusal> refusal = checkForallLowerable(loop)) return refusal;
  applyForallToFor(loop, constants);
  return std::nullopt;
}

std::optional<Refusal> forallToParallelLoop(ForallOp loop, ConstantPool& constants) {
  if (loop->numResults() > 0) {
    Refusal refusal = unsupported(loop.loc(), "an `scf.parallel` cannot share tensors");
    refusal.help = "run --one-shot-bufferize first";
    return refusal;
  }
  if (std::optional<Refusal> refusal = checkForallLowerable(loop)) return refusal;
  applyForallToParallel(loop, constants);
  return std::nullopt;
}

void lowerForallsToFor(Operation& root, PassContext& context) {
  commit(root, [&] { lowerEachForall(root, context, forallToForLoop); });
}

void lowerForallsToParallel(Operation& root, PassContext& context) {
  commit(root, [&] { lowerEachForall(root, context, forallToParallelLoop); });
}

}  // namespace minir
