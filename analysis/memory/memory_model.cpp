#include "analysis/memory/memory_model.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "analysis/memory/argument_overlap.h"
#include "analysis/memory/buffer_flow.h"
#include "analysis/memory/call_summary.h"
#include "analysis/memory/spare_elements.h"
#include "ir/context.h"
#include "ir/walk.h"

namespace minir {

struct MemoryModel::Parts {
  explicit Parts(MemoryModel& memory) : spare(memory, calls) {}

  /// `flow`, without what it knew before the IR last changed.
  BufferFlow& currentFlow(const Context& context) {
    if (std::exchange(revision, context.revision()) == context.revision()) return flow;
    flow.forgetValues();
    spare.forgetOps();
    return flow;
  }

  bool argumentsMayAlias = false;
  uint64_t revision = 0;
  CallSummaries calls;
  BufferFlow flow{calls};
  ArgumentOverlap arguments{calls, flow};
  SpareElements spare;
};

namespace {

Operation* findAccess(MemoryModel& memory, Operation& root, Value* memref, Span<EffectKind> kinds) {
  Operation* found = nullptr;
  walk(root, [&](Operation& op) {
    for (const BufferEffect& effect : memory.effectsOf(op))
      if (contains(kinds, effect.kind) && memory.mayOverlap(effect.buffer, memref)) found = &op;
    return found ? WalkAction::Stop : WalkAction::Continue;
  });
  return found;
}

}  // namespace

MemoryModel::MemoryModel(bool argumentsMayAlias) : parts_(std::make_unique<Parts>(*this)) {
  parts_->argumentsMayAlias = argumentsMayAlias;
}
MemoryModel::~MemoryModel() = default;

BufferSet MemoryModel::buffersOf(Value* memref) {
  const BufferSet& buffers = parts_->currentFlow(memref->context()).buffersOf(memref);
  return buffers.empty() ? Buffer::unknown() : buffers;
}

bool MemoryModel::mayOverlap(Buffer a, Buffer b) {
  if (b < a) std::swap(a, b);  // Now their kinds are in the order of `BufferKind`.
  if (a == b || b.is(BufferKind::Anything)) return true;
  if (a.is(BufferKind::Allocation))
    return b.is(BufferKind::Unknown) &&
           parts_->currentFlow(a.value()->context()).hasEscaped(a.value());
  if (b.is(BufferKind::Unknown)) return true;
  if (b.is(BufferKind::Global)) return false;

  if (parts_->argumentsMayAlias) return true;
  parts_->currentFlow(b.value()->context());
  parts_->arguments.analyseCallers(b, [&](Value* x, Value* y) { return mayAlias(x, y); });
  return parts_->arguments.mayOverlap(b, a);
}

bool MemoryModel::mayOverlap(Buffer buffer, Value* memref) {
  const BufferSet& others = parts_->currentFlow(memref->context()).buffersOf(memref);
  return std::ranges::any_of(others, [&](Buffer other) { return mayOverlap(buffer, other); });
}

bool MemoryModel::mayAlias(Value* a, Value* b) {
  const BufferSet& buffers = parts_->currentFlow(a->context()).buffersOf(a);
  return a == b || std::ranges::any_of(buffers, [&](Buffer own) { return mayOverlap(own, b); });
}

std::vector<BufferEffect> MemoryModel::effectsOf(Operation& op) {
  std::vector<BufferEffect> effects;
  parts_->currentFlow(op.context()).appendEffects(op, effects);
  return effects;
}

std::vector<BufferEffect> MemoryModel::effectsWithin(Operation& op) {
  return parts_->currentFlow(op.context()).effectsWithin(op);
}

Operation* MemoryModel::findReader(Operation& op, Value* memref) {
  return findAccess(*this, op, memref, {EffectKind::Read});
}

Operation* MemoryModel::findWriter(Operation& op, Value* memref) {
  return findAccess(*this, op, memref, {EffectKind::Write, EffectKind::Free});
}

std::optional<Note> MemoryModel::findRiskToSpareElements(Value* memref, Operation& place,
                                                         bool areWritten) {
  parts_->currentFlow(place.context());
  return parts_->spare.findRisk(memref, place, areWritten);
}

Aliases MemoryModel::aliasesOf(Value* memref) { return parts_->flow.aliasesOf(memref); }

std::optional<Escape> MemoryModel::findEscape(Value* memref, const Region& scope) {
  return parts_->currentFlow(memref->context()).findEscape(memref, scope);
}

void MemoryModel::forgetValues() {
  parts_->flow.forgetValues();
  parts_->flow.forgetBranches();
}

}  // namespace minir
