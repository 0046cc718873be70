#include "transforms/deallocation/lifetimes.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/memory/call_graph.h"
#include "ir/checked.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool allocatesOnStack(Operation& op) {
  return op.is<Allocation>() && op.as<Allocation>()->isOnStack(op);
}

/// The end of the outermost loop around `op` that starts after `start`; 0 if there is none.
Tick endOfLoopAfter(Tick start, Operation& op, const Timeline& timeline) {
  Tick end = 0;
  for (Region* region = getEnclosingRepetitiveRegion(op);
       region && timeline.of(region->parentOp()).first > start;
       region = getEnclosingRepetitiveRegion(*region->parentOp()))
    end = timeline.of(region->parentOp()).last;
  for (const BranchCycle* cycle = timeline.cycleAround(op.block());
       cycle && cycle->interval.first > start; cycle = cycle->outer)
    end = std::max(end, cycle->interval.last);
  return end;
}

/// Works out where a buffer is released, once its uses and frees are known.
void finishLifetime(BufferLifetime& lifetime, const Timeline& timeline, MemoryModel& memory) {
  Operation& op = *lifetime.buffer->definingOp();
  Operation* scope = lifetime.isOnStack ? op.enclosing(Trait::AllocationScope) : nullptr;
  lifetime.escape = memory.findEscape(lifetime.buffer);
  bool isReturned = lifetime.escape && lifetime.escape->kind == EscapeKind::Return;
  if (scope)
    lifetime.allocated.last = timeline.of(scope).last;
  else if (lifetime.frees.empty() || isReturned)
    lifetime.allocated.last = timeline.end();
  else
    lifetime.allocated.last =
        std::max(lifetime.neededUntil, timeline.of(lifetime.frees.back()).last);
  bool repeats = endOfLoopAfter(scope ? timeline.of(scope).first : 0, op, timeline) > 0;
  lifetime.pilesUp = repeats && lifetime.frees.empty();
}

}  // namespace

FunctionLifetimes computeLifetimes(Operation& function, MemoryModel& memory) {
  Timeline timeline(function);
  FunctionLifetimes found = {.end = timeline.end()};
  ValueMap<size_t> positions;
  for (Operation* op : timeline.ops()) {
    for (const BufferEffect& effect : memory.effectsOf(*op)) {
      if (effect.kind != EffectKind::Allocate || !effect.buffer.value()) continue;
      Value* buffer = effect.buffer.value();
      if (!buffer->type().is<MemRefType>()) continue;
      Tick start = timeline.of(op).first;
      positions[buffer] = found.buffers.size();
      found.buffers.push_back({.buffer = buffer,
                               .bytes = totalSizeInBytes(buffer->type().as<MemRefType>()),
                               .isOnStack = allocatesOnStack(*op),
                               .allocated = {start, start},
                               .neededUntil = start});
    }
  }
  for (Operation* op : timeline.ops()) {
    BufferEffects effects = memory.effectsOf(*op);
    for (Value* operand : op->operands()) {
      if (!operand->type().is<MemRefType>()) continue;
      bool frees = op->isKnown() && !op->is<CallLike>() &&
                   std::ranges::any_of(effects, [&](const BufferEffect& effect) {
                     return effect.kind == EffectKind::Free && effect.memref == operand;
                   });
      for (Buffer buffer : memory.buffersOf(operand)) {
        found.isComplete &= !buffer.is(BufferKind::Anything);
        const size_t* position =
            buffer.is(BufferKind::Allocation) ? positions.find(buffer.value()) : nullptr;
        if (!position) continue;
        BufferLifetime& lifetime = found.buffers[*position];
        if (frees) {
          lifetime.frees.push_back(op);
          continue;
        }
        lifetime.lastUse = op;
        lifetime.neededUntil = std::max({lifetime.neededUntil, timeline.of(op).last,
                                         endOfLoopAfter(lifetime.allocated.first, *op, timeline)});
      }
    }
  }
  for (BufferLifetime& lifetime : found.buffers) finishLifetime(lifetime, timeline, memory);
  return found;
}

std::vector<MemoryStep> FunctionLifetimes::memoryOverTime(bool onStack) const {
  std::vector<MemoryStep> steps;
  for (const BufferLifetime& lifetime : buffers) {
    if (lifetime.isOnStack != onStack) continue;
    steps.push_back(
        {lifetime.allocated.first, lifetime.bytes.value_or(0), lifetime.buffer->definingOp()});
    steps.push_back({lifetime.allocated.last + 1, -lifetime.bytes.value_or(0)});
  }
  std::ranges::stable_sort(steps, {}, [](const MemoryStep& step) {
    return std::pair(step.time, step.allocation != nullptr);
  });
  CheckedInt total;
  for (MemoryStep& step : steps) step.bytes = (total += step.bytes).orMax();
  return steps;
}

Value* findUnfreedBuffer(Operation& root, MemoryModel& memory) {
  std::vector<Operation*> makers;
  HashMap<Buffer, bool> freed;
  walk(root, [&](Operation& op) {
    if (op.is<DeallocOp>())
      for (Buffer buffer : memory.buffersOf(op.operand(0))) freed.insert(buffer);
    if ((op.is<Allocation>() && !allocatesOnStack(op)) || op.is<CallLike>()) makers.push_back(&op);
  });
  if (freed.contains(Buffer::anything())) return nullptr;
  for (Operation* op : makers) {
    for (Value* result : op->results()) {
      Buffer buffer = Buffer::allocation(result);
      if (!result->type().is<MemRefType>() || freed.contains(buffer) ||
          !contains(memory.buffersOf(result), buffer))
        continue;
      // Deallocation takes it that a function with no body only borrows its arguments.
      std::optional<Escape> escape = memory.findEscape(result);
      if (!escape ||
          (escape->kind == EscapeKind::Call && !memory.callGraph().calleeOf(escape->op())))
        return result;
    }
  }
  return nullptr;
}

}  // namespace minir
