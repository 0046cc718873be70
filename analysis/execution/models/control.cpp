// The ops of `cf` and `scf`, as loops and jumps.
#include <vector>

#include "analysis/execution/models/models.h"
#include "ir/dialects/builtin.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/scf.h"

namespace minir::execution {
namespace {

void decodeBranch(BranchOp branch, CodeBuilder& code) {
  code.branch(*branch.target(), branch.arguments());
}

void decodeCondBranch(CondBranchOp branch, CodeBuilder& code) {
  Label otherwise = code.newLabel();
  code.jumpUnless(code.of(branch.condition()), otherwise);
  code.branch(*branch.trueTarget(), branch.trueArguments());
  code.place(otherwise);
  code.branch(*branch.falseTarget(), branch.falseArguments());
}

void decodeSwitch(SwitchOp choice, CodeBuilder& code) {
  NumberType type = NumberType::of(choice.selector()->type());
  if (type.isToken) return code.refuse();
  for (unsigned index = 0; index < choice.numCases(); ++index) {
    Label next = code.newLabel();
    Register value = code.constant(type.wrap(choice.caseValue(index).value()));
    code.jumpUnless(appendComparison(code, IntPredicate::Eq, code.of(choice.selector()), value),
                    next);
    code.branch(*choice->successors()[index + 1], choice.arguments(index + 1));
    code.place(next);
  }
  code.branch(*choice->successors()[0], choice.arguments(0));
}

void performAssert(MachineOp& op) {
  if (op.integer(0) == 0) trap("assertion failed: {}", op.op().property(AssertOp::kMessage));
}

void decodeFor(ForOp loop, CodeBuilder& code) {
  Range range{code.of(loop.lower()), code.of(loop.upper()), code.of(loop.step()),
              loop.isUnsigned()};
  if (NumberType::of(loop.lower()->type()).isToken) return code.refuse();
  code.carryingLoop(range, loop->region(), loop.inits());
}

void decodeIf(IfOp branch, CodeBuilder& code) {
  appendAlternatives(code, {{code.of(branch.condition()), &branch->region(0)}}, branch->region(1));
}

void decodeIndexSwitch(IndexSwitchOp choice, CodeBuilder& code) {
  std::vector<Alternative> alternatives;
  for (int64_t value : choice.cases())
    alternatives.push_back(
        {appendComparison(code, IntPredicate::Eq, code.of(choice.selector()), code.constant(value)),
         &choice.caseRegion(alternatives.size())});
  appendAlternatives(code, alternatives, choice.defaultRegion());
}

void decodeWhile(WhileOp loop, CodeBuilder& code) {
  Label again = code.newLabel(), done = code.newLabel();
  Registers carried = code.of(loop.before().arguments());
  code.assign(carried, code.of(loop.inits()));
  code.place(again);
  Registers tested = code.region(loop->region(0));
  Span<Register> passed = Span<Register>(tested).dropFront();
  code.jumpUnless(tested.front(), done);
  code.assign(code.of(loop.after().arguments()), passed);
  code.assign(carried, code.region(loop->region(1)));
  code.jump(again);
  code.place(done);
  code.assign(code.of(loop->results()), passed);
}

void decodeExecuteRegion(ExecuteRegionOp op, CodeBuilder& code) {
  code.assign(code.of(op->results()), code.region(op.body()));
}

/// A buffer that an iteration has made and left in the total now belongs to the next combiner,
/// which is ordered after it. The inputs are the total, and the id of the loop's first buffer.
void handOverTotal(MachineOp& op) {
  const auto& view = op.input(0).view;
  if (view && view->buffer->id >= op.integer(1)) view->buffer->history = {};
}

void decodeParallel(ParallelOp loop, CodeBuilder& code) {
  std::vector<Range> ranges;
  for (unsigned index = 0; index < loop.numLoops(); ++index)
    ranges.push_back({code.of(loop.lowers()[index]), code.of(loop.uppers()[index]),
                      code.of(loop.steps()[index])});
  Registers totals = code.of(loop->results());
  code.assign(totals, code.of(loop.inits()));
  Register firstBuffer = code.newIndex();
  code.perform({}, {firstBuffer},
               [](MachineOp& op) { op.setInteger(0, op.memory.nextBufferId()); });
  appendParallelLoops(code, ranges, code.of(loop.body().arguments()), [&] {
    Registers parts = code.region(loop->region());
    for (unsigned index = 0; index < parts.size(); ++index) {
      Region& combiner = loop.reduce()->region(index);
      if (loop->result(index)->type().is<MemRefType>())
        code.perform({totals[index], firstBuffer}, {}, handOverTotal);
      code.assign(code.of(combiner.arguments()), {totals[index], parts[index]});
      code.assign({totals[index]}, code.region(combiner));
    }
  });
}

/// It has a meaning only where it converts nothing.
void decodeUnrealizedCast(UnrealizedCastOp cast, CodeBuilder& code) {
  if (cast->operands().types() != cast->results().types()) return code.refuse();
  code.assign(code.of(cast->results()), code.of(cast->operands()));
}

}  // namespace

void appendAlternatives(CodeBuilder& code, Span<Alternative> alternatives, Region& otherwise) {
  Registers results = code.of(otherwise.parentOp()->results());
  Label end = code.newLabel();
  for (const Alternative& alternative : alternatives) {
    Label next = code.newLabel();
    code.jumpUnless(alternative.condition, next);
    code.assign(results, code.region(*alternative.region));
    code.jump(end);
    code.place(next);
  }
  code.assign(results, code.region(otherwise));
  code.place(end);
}

void addControlModels(ModelTable models) {
  models.addEach(decodeBranch, decodeCondBranch, decodeSwitch, decodeFor, decodeIf,
                 decodeIndexSwitch, decodeWhile, decodeExecuteRegion, decodeParallel,
                 decodeUnrealizedCast);
  models.add({AssertOp::kName}, performAssert);
}

}  // namespace minir::execution
