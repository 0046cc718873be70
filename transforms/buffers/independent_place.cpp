#include "transforms/buffers/independent_place.h"

#include <algorithm>
#include <optional>

#include "analysis/loops/index_range.h"
#include "analysis/memory/unset_values.h"
#include "analysis/slice.h"
#include "ir/checked.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/buffers/hoist_plan.h"

namespace minir {
namespace {

Refusal refusePileUp(AllocaOp alloca, Location at, std::string_view why) {
  return unknown(alloca.loc(), "{} would take its largest size in every iteration, and {}",
                 alloca->result()->label(), "that may overflow the stack")
      .note(at, "it cannot leave the loop: {}", why);
}

/// Whether the op chooses among values by something other than their size, as a select does.
bool hidesWhichValue(Operation& op) {
  return op.numRegions() > 0 || opcodeOf(&op) == Opcode::Select;
}

/// A bound with no constant limit is safe only if some iteration asks for about that much.
std::optional<Refusal> checkBoundIsReached(AllocaOp alloca, const WidenedDim& widened,
                                           Span<Operation*> loops) {
  Operation& outermost = *loops.back();
  auto isInBody = [&](Operation& op) { return outermost.contains(&op) && !op.contains(alloca.op); };
  Value* size = knownSize(alloca->result(), widened.dim)->value;
  std::vector<Operation*> slice = getBackwardSlice(size, {.filter = isInBody});
  if (Operation* op = size->definingOp()) slice.push_back(op);
  for (Operation* op : slice)
    if (hidesWhichValue(*op))
      return refusePileUp(alloca, op->loc(), "this may keep the size far below its bound");

  std::vector<Value*> terms =
      mapToVector(widened.bound.operands, [](Quantity term) { return term.value; });
  for (Operation* loop : loops) {
    // The last index may be a whole step short of the end.
    MixedIndex step = loop->as<LoopLike>()->bounds(*loop, 0)->step;
    if (!step.constant() && !contains(terms, step.value))
      return refusePileUp(alloca, loop->loc(),
                          "with this step, the size may stay far below its bound");
  }
  return std::nullopt;
}

/// The loops from the alloca out to `outermost`, if there is nothing else around it and one can
/// tell before them whether they run.
OrRefusal<std::vector<Operation*>> findTestableLoops(AllocaOp alloca, Operation& outermost,
                                                     PassContext& context) {
  std::vector<Operation*> loops;
  for (Operation* op = alloca.op; op != &outermost; loops.push_back(op)) {
    op = op->parentOp();
    const LoopLike* loop = op->as<LoopLike>();
    std::optional<LoopBoundMaps> bounds;
    if (loop && loop->inductionVariables(*op).size() == 1 &&
        loop->inductionVariables(*op).front()->type().isIndex())
      bounds = loop->bounds(*op, 0);
    if (!bounds) return refusePileUp(alloca, op->loc(), "this decides whether it is needed");
    if (op == &outermost || certainlyRuns(*op)) continue;
    for (const AppliedMap* bound : {&bounds->lower, &bounds->upper})
      for (Value* operand : bound->operands)
        if (outermost.encloses(operand) ||
            context.memory().callGraph().unsetValues().mayBeUnset(operand) ||
            !std::ranges::all_of(bound->map.results(), isPureAffine))
          return refusePileUp(alloca, op->loc(), "it is not known further out whether this runs");
  }
  return loops;
}

OrRefusal<WidenedPlace> placeDynamicAlloca(AllocaOp alloca, MemRefType type,
                                           Span<WidenedDim> widened, Placement& placement) {
  Operation& outermost = *widened.front().before;
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    auto own = std::ranges::find(widened, dim, &WidenedDim::dim);
    Value* size = knownSize(alloca->result(), dim)->value;
    bool isKnownOutside =
        own == widened.end() ? !size || !outermost.encloses(size) : own->before == &outermost;
    if (!isKnownOutside || &outermost == alloca.op)
      return refusePileUp(alloca, size ? size->loc() : alloca.loc(),
                          "its size is not known outside");
  }
  OrRefusal<std::vector<Operation*>> loops =
      findTestableLoops(alloca, outermost, placement.context);
  if (!loops) return loops.failure();
  for (const WidenedDim& each : widened)
    if (type.isDynamicDim(each.dim))
      if (auto refusal = checkBoundIsReached(alloca, each, *loops)) return *refusal;
  WidenedPlace place{&outermost};
  for (Operation* loop : *loops)
    if (!certainlyRuns(*loop)) place.mustRun.push_back(loop);
  return place;
}

/// The outermost op around the alloca in its allocation scope that is, or holds, a loop around it.
Operation& outermostLoopInScope(Operation& alloca) {
  Operation* found = &alloca;
  for (Operation* op = alloca.parentOp(); op && !op->has(Trait::AllocationScope);
       op = op->parentOp())
    if (op->is<LoopLike>()) found = op;
  return *found;
}

}  // namespace

OrRefusal<WidenedPlace> placeWidenedAlloca(AllocaOp alloca, MemRefType type,
                                           Span<WidenedDim> widened, Placement& placement) {
  WidenedPlace place{alloca.op};
  if (placement.context.force) return place;
  std::optional<int64_t> bytes = mostBytesAt(*alloca, *alloca);
  if (type.hasStaticShape()) bytes = bufferBytes(type);
  if (bytes && !placement.takeStack(*alloca, *bytes, *alloca)) return place;

  if (type.hasStaticShape()) {
    place.before = &outermostLoopInScope(*alloca);
  } else {
    OrRefusal<WidenedPlace> outside = placeDynamicAlloca(alloca, type, widened, placement);
    if (!outside) return outside;
    place = std::move(*outside);
  }
  if (auto refusal = checkOneBufferWillDo(*alloca, *place.before, placement))
    return refusePileUp(alloca, refusal->notes.empty() ? alloca.loc() : refusal->notes.front().loc,
                        refusal->reason);
  if (type.hasStaticShape())
    if (auto refusal = placement.takeStack(*alloca, bytes.value_or(0), *place.before))
      return *refusal;
  return place;
}

Value* createAllRun(Builder& builder, Span<Operation*> loops) {
  Value* all = nullptr;
  for (Operation* loop : loops) {
    LoopBoundMaps bounds = *loop->as<LoopLike>()->bounds(*loop, 0);
    Value* lower = createMax(builder, bounds.lower);
    Value* runs = createCmpI(builder, IntPredicate::Slt, lower, createMin(builder, bounds.upper));
    all = all ? createBinary(builder, Opcode::AndI, all, runs) : runs;
  }
  return all;
}

}  // namespace minir
