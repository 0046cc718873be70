// The ops of `cf` and `scf`, as loops and jumps.
#include <string_view>
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/dialects/builtin.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/scf.h"

namespace minir::execution {
namespace {

void decodeBranch(BranchOp branch, Decoder& decoder) {
  decoder.branch(*branch.target(), branch.arguments());
}

void decodeCondBranch(CondBranchOp branch, Decoder& decoder) {
  Label otherwise = decoder.newLabel();
  decoder.jumpUnless(decoder.of(branch.condition()), otherwise);
  decoder.branch(*branch.trueTarget(), branch.trueArguments());
  decoder.place(otherwise);
  decoder.branch(*branch.falseTarget(), branch.falseArguments());
}

void decodeAssert(AssertOp assertion, Decoder& decoder) {
  decoder.compute([message = assertion->property(AssertOp::kMessage)](RunningOp& op) {
    if (op.integer(0) == 0) trap("assertion failed: {}", message);
  });
}

void decodeFor(ForOp loop, Decoder& decoder) {
  Range range{decoder.of(loop.lower()), decoder.of(loop.upper()), decoder.of(loop.step()),
              loop.isUnsigned()};
  if (NumberType::of(loop.lower()->type()).isToken) return decoder.refuse();
  decoder.carryingLoop(range, loop->region(), loop.inits());
}

void decodeIf(IfOp branch, Decoder& decoder) {
  appendAlternatives(decoder, {{decoder.of(branch.condition()), &branch->region(0)}},
                     branch->region(1));
}

void decodeIndexSwitch(IndexSwitchOp choice, Decoder& decoder) {
  std::vector<Alternative> alternatives;
  for (int64_t value : choice.cases())
    alternatives.push_back(
        {appendComparison(decoder, IntPredicate::Eq, decoder.of(choice.selector()),
                          decoder.constant(value)),
         &choice.caseRegion(alternatives.size())});
  appendAlternatives(decoder, alternatives, choice.defaultRegion());
}

void decodeWhile(WhileOp loop, Decoder& decoder) {
  Label again = decoder.newLabel(), done = decoder.newLabel();
  Registers carried = decoder.of(loop.before().arguments());
  decoder.assign(carried, decoder.of(loop.inits()));
  decoder.place(again);
  Registers tested = decoder.region(loop->region(0));
  Span<Register> passed = Span<Register>(tested).dropFront();
  decoder.jumpUnless(tested.front(), done);
  decoder.assign(decoder.of(loop.after().arguments()), passed);
  decoder.assign(carried, decoder.region(loop->region(1)));
  decoder.jump(again);
  decoder.place(done);
  decoder.assign(decoder.of(loop->results()), passed);
}

void decodeExecuteRegion(ExecuteRegionOp op, Decoder& decoder) {
  decoder.assign(decoder.of(op->results()), decoder.region(op.body()));
}

/// A buffer that an iteration has made and left in the total now belongs to the next combiner,
/// which is ordered after it. The inputs are the total, and the id of the first buffer made in the
/// loop.
void handOverTotal(RunningOp& op) {
  const auto& view = op.input(0).view;
  if (view && view->buffer->id >= op.integer(1)) view->buffer->history = {};
}

void decodeParallel(ParallelOp loop, Decoder& decoder) {
  std::vector<Range> ranges;
  for (unsigned index = 0; index < loop.numLoops(); ++index)
    ranges.push_back({decoder.of(loop.lowers()[index]), decoder.of(loop.uppers()[index]),
                      decoder.of(loop.steps()[index])});
  Registers totals = decoder.of(loop->results());
  decoder.assign(totals, decoder.of(loop.inits()));
  Register firstBuffer = decoder.temporary();
  decoder.compute({}, {firstBuffer},
                  [](RunningOp& op) { op.setInteger(0, op.memory().nextBufferId()); });
  appendParallelLoops(decoder, ranges, loop.body(), [&] {
    Registers parts = decoder.region(loop->region());
    for (unsigned index = 0; index < parts.size(); ++index) {
      Region& combiner = loop.reduce()->region(index);
      if (loop->result(index)->type().is<MemRefType>())
        decoder.compute({totals[index], firstBuffer}, {}, handOverTotal);
      decoder.assign(decoder.of(combiner.arguments()), {totals[index], parts[index]});
      decoder.assign({totals[index]}, decoder.region(combiner));
    }
  });
}

/// It has a meaning only where it converts nothing.
void decodeUnrealizedCast(UnrealizedCastOp cast, Decoder& decoder) {
  if (cast->operands().types() != cast->results().types()) return decoder.refuse();
  decoder.assign(decoder.of(cast->results()), decoder.of(cast->operands()));
}

}  // namespace

void appendAlternatives(Decoder& decoder, Span<Alternative> alternatives, Region& otherwise) {
  Registers results = decoder.of(otherwise.parentOp()->results());
  Label end = decoder.newLabel();
  for (const Alternative& alternative : alternatives) {
    Label next = decoder.newLabel();
    decoder.jumpUnless(alternative.condition, next);
    decoder.assign(results, decoder.region(*alternative.region));
    decoder.jump(end);
    decoder.place(next);
  }
  decoder.assign(results, decoder.region(otherwise));
  decoder.place(end);
}

void attachControlModels(OpRegistry& registry) {
  attachModel(registry, decodeBranch);
  attachModel(registry, decodeCondBranch);
  attachModel(registry, decodeAssert);
  attachModel(registry, decodeFor);
  attachModel(registry, decodeIf);
  attachModel(registry, decodeIndexSwitch);
  attachModel(registry, decodeWhile);
  attachModel(registry, decodeExecuteRegion);
  attachModel(registry, decodeParallel);
  attachModel(registry, decodeUnrealizedCast);
}

}  // namespace minir::execution
