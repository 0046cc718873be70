// `--loop-invariant-code-motion`: computes before a loop what is the same in all its iterations.
//
//   scf.for %i = ... {                  %p = arith.muli %x, %y
//     %p = arith.muli %x, %y      =>    scf.for %i = ... {
//     use(%p, %i)                         use(%p, %i)
//   }                                   }
//
// The loop may not run at all, so only ops that touch no memory and cannot trap are moved.
#include "analysis/memory/effects.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/simplify/simplify.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Whether `candidate`, which is directly in `loop`, or an op in it uses a value of the loop. Any
/// value that they can see is in `candidate`, directly in the loop, or outside it.
bool usesValueOfLoop(Operation& candidate, const Operation& loop) {
  return !walk(candidate, [&](Operation& op) {
    for (Value* operand : op.operands())
      if (operand->parentBlock()->parentOp() == &loop) return WalkAction::Stop;
    return WalkAction::Continue;
  });
}

int64_t moveInvariantsBefore(Operation& loop, Remarks& remarks) {
  if (loop.has(Trait::IsolatedFromAbove)) return 0;
  int64_t moved = 0;
  auto visit = [&](Operation& op) {
    if (op.has(Trait::Terminator) || usesValueOfLoop(op, loop) || !isMemoryEffectFree(op)) return;
    if (!isSpeculatable(op))
      return remarks.refused("hoist", unknown(op.loc(),
                                              "`{}` is the same in every iteration, but "
                                              "may trap or not end where it would not have run",
                                              op.name()));
    op.moveBefore(&loop);
    ++moved;
  };
  for (Region& region : loop.regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) visit(op);
  if (moved > 0) remarks.done(loop.loc(), "moved {} out of this loop", counted(moved, "op"));
  return moved;
}

}  // namespace

int64_t moveLoopInvariantCode(Operation& loop, Remarks& remarks) {
  int64_t moved = 0;
  commit(loop, [&] { moved = moveInvariantsBefore(loop, remarks); });
  return moved;
}

void moveAllLoopInvariantCode(Operation& root, Remarks& remarks) {
  commit(root, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (&op != &root && op.is<LoopLike>()) moveInvariantsBefore(op, remarks);
    });
  });
}

}  // namespace minir
