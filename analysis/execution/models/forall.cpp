// `scf.forall`. Each shared output is two tensors while the loop runs: the one that the body sees,
// which never changes, and the result, which takes the inserts. So no iteration sees another's
// work.
//
// Once bufferized, the two are one buffer. To find what would then be a race, an insert counts as a
// write to the tensor that the body sees, and that tensor is watched as a buffer is: see races.h.
#include <vector>

#include "analysis/execution/models/vector.h"
#include "ir/dialects/forall.h"

namespace minir::execution {
namespace {

void copySharedOutput(MachineOp& op) { setToCopy(op, op.view(0), Storage::Value); }

void watchSharedOutput(MachineOp& op) {
  Buffer& buffer = *op.view(0).buffer;
  buffer.history = ZeroedArray<AccessHistory>(buffer.size);
}

void decodeForall(ForallOp loop, CodeBuilder& code) {
  Registers lowers = code.list(loop.lowers()), uppers = code.list(loop.uppers());
  Registers steps = code.list(loop.steps());
  std::vector<Range> ranges;
  for (unsigned index = 0; index < loop.numLoops(); ++index)
    ranges.push_back({lowers[index], uppers[index], steps[index]});
  for (Value* result : loop->results()) {
    Register start = code.of(loop.outputs()[result->index()].get());
    Register seen = code.of(loop.sharedArguments()[result->index()]);
    code.perform({start}, {code.of(result)}, copySharedOutput);
    code.perform({start}, {seen}, copySharedOutput);
    code.perform({seen}, {}, watchSharedOutput);
  }
  appendParallelLoops(code, ranges, code.of(loop.inductionVariables()), [&] {
    code.region(loop->region());
    code.region(loop.terminator()->region());
  });
  code.release(code.of(loop.sharedArguments()));
}

/// The inputs are the part, the tensor that the body sees, the result, and the numbers of the
/// slice.
void insertInParallel(MachineOp& op, Span<bool> droppedDims) {
  View target = sliceOf(op.view(2), op.integersFrom(3), droppedDims);
  op.memory.copy(op.view(0), target);
  Cursor written(target);
  for (int64_t left = target.numElements(); left > 0; --left)
    op.machine.races.access(*op.view(1).buffer, written.next(), /*isWrite=*/true, &op.op());
}

void decodeParallelInsert(ParallelInsertSliceOp insert, CodeBuilder& code) {
  auto loop = insert->enclosing<ForallOp>()->as<ForallOp>();
  Value* result = loop->result(insert.dest()->index() - loop.numLoops());
  Slice slice = insert.slice();
  code.perform(
      code.list(insert.source(), insert.dest(), result, slice.offsets, slice.sizes, slice.strides),
      [dropped = insert.droppedDims()](MachineOp& op) { insertInParallel(op, dropped); });
}

}  // namespace

void addForallModels(ModelTable models) { models.addEach(decodeForall, decodeParallelInsert); }

}  // namespace minir::execution
