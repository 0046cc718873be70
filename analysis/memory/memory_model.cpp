#include "analysis/memory/memory_model.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "analysis/memory/argument_overlap.h"
#include "analysis/memory/buffer_flow.h"
#include "analysis/memory/self_overlap.h"
#include "analysis/memory/spare_elements.h"
#include "analysis/memory/transfers.h"
#include "ir/context.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir {

std::string Buffer::label() const {
  if (value()) return value()->label();
  if (symbol()) return SymbolRefAttr::get(symbol()->context(), symbolName(*symbol()).value()).str();
  return is(BufferKind::Unknown) ? "unknown memory" : "any memory";
}

bool BufferSet::covers(Buffer buffer) const {
  return !empty() && (front().is(BufferKind::Anything) ||
                      std::binary_search(members_.begin(), members_.end(), buffer));
}

bool BufferSet::insert(Buffer buffer) {
  if (covers(buffer)) return false;
  if (buffer.is(BufferKind::Anything) || size() == kLimit)
    members_ = {Buffer::anything()};
  else
    members_.insert(std::lower_bound(members_.begin(), members_.end(), buffer), buffer);
  return true;
}

bool BufferSet::insert(const BufferSet& other) {
  bool grew = false;
  for (Buffer buffer : other) grew |= insert(buffer);
  return grew;
}

std::string Escape::describe() const {
  switch (kind) {
    case EscapeKind::Return: return "is returned";
    case EscapeKind::Store:
      return op().numResults() > 0 ? "becomes a tensor" : "is stored in memory";
    case EscapeKind::Call:
      return fmt::format("is passed to {}, which may keep or free it",
                         op().as<CallLike>()->callee(op()));
    case EscapeKind::Unknown: break;
  }
  return fmt::format("is used by `{}`, which may keep it", op().name());
}

struct MemoryModel::Parts {
  Parts(MemoryModel& memory, bool argumentsMayAlias)
      : arguments(memory, calls, summaries, argumentsMayAlias),
        spare(memory, calls),
        transfers(memory) {}

  /// `flow`, without what it knew before the IR last changed.
  BufferFlow& currentFlow(const Context& context) {
    if (std::exchange(revision, context.revision()) == context.revision()) return flow;
    flow.forgetOrigins();
    forgetUses();
    return flow;
  }

  void forgetUses() {
    flow.forgetEscapes();
    spare.forgetOps();
    transfers.forgetOps();
  }

  std::vector<Value*> assumed;  // Sorted by id.
  uint64_t revision = 0;
  CallGraph calls;
  CallSummaries summaries{calls};
  BufferFlow flow{calls, summaries};
  ArgumentOverlap arguments;
  SpareElements spare;
  Transfers transfers;
};

MemoryModel::MemoryModel(bool argumentsMayAlias)
    : parts_(std::make_unique<Parts>(*this, argumentsMayAlias)) {}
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

bool MemoryModel::mayOverlapItself(Value* memref) {
  if (selfOverlapOf(memref) == SelfOverlap::Never) return false;
  // A copy, since the first question about an argument asks the flow about other values.
  BufferSet sources = parts_->currentFlow(memref->context()).layoutSourcesOf(memref);
  return std::ranges::any_of(sources, [&](Buffer source) {
    return !source.is(BufferKind::Argument) || parts_->arguments.mayOverlap(source, source);
  });
}

BufferEffects MemoryModel::effectsOf(Operation& op) {
  return parts_->currentFlow(op.context()).effectsOf(op);
}

std::vector<BufferEffect> MemoryModel::effectsWithin(Operation& op) {
  return parts_->currentFlow(op.context()).effectsWithin(op);
}

Operation* MemoryModel::findWriter(Operation& op, Value* memref) {
  auto changesIt = [&](const BufferEffect& effect) {
    return (effect.kind == EffectKind::Write || effect.kind == EffectKind::Free) &&
           mayOverlap(effect.buffer, memref);
  };
  Operation* found = nullptr;
  walk(op, [&](Operation& nested) {
    if (std::ranges::any_of(effectsOf(nested), changesIt)) found = &nested;
    return found ? WalkAction::Stop : WalkAction::Continue;
  });
  return found;
}

std::optional<Note> MemoryModel::findRiskToSpareElements(Value* memref, Operation& place,
                                                         bool areWritten) {
  parts_->currentFlow(place.context());
  for (Buffer buffer : buffersOf(memref))
    if (areWritten && buffer.is(BufferKind::Argument) &&
        parts_->arguments.overlapsDespiteNoAlias(buffer.value()))
      return Note{memref->loc(), "they would be written back, which may break `llvm.noalias`"};
  return parts_->spare.findRisk(memref, place, areWritten);
}

Aliases MemoryModel::aliasesOf(Value* memref, FunctionRef<bool(Value*)> isFollowed) {
  return parts_->flow.aliasesOf(memref, isFollowed);
}

std::optional<Escape> MemoryModel::findEscape(Value* memref) {
  return parts_->currentFlow(memref->context()).findEscape(memref);
}

std::vector<Value*> MemoryModel::collectAssumptions(FunctionRef<void()> ask) {
  // The earlier ones come back even if `ask` throws.
  struct SetAside {
    std::vector<Value*>& current;
    std::vector<Value*> earlier = std::exchange(current, {});
    ~SetAside() { current = std::move(earlier); }
  } setAside{parts_->assumed};
  ask();
  return std::move(parts_->assumed);
}

void MemoryModel::assume(ValueRange arguments) {
  std::vector<Value*>& assumed = parts_->assumed;
  for (Value* argument : arguments) {
    auto place = std::ranges::lower_bound(assumed, argument->id(), {}, &Value::id);
    if (place == assumed.end() || *place != argument) assumed.insert(place, argument);
  }
}

void MemoryModel::stateAssumptions() {
  parts_->arguments.state(std::exchange(parts_->assumed, {}));
}

void MemoryModel::dropAssumptions() { parts_->assumed.clear(); }

CallGraph& MemoryModel::callGraph() { return parts_->calls; }

Transfers& MemoryModel::transfers(const Context& context) {
  parts_->currentFlow(context);
  return parts_->transfers;
}

void MemoryModel::changeWithin(Operation& op, FunctionRef<void()> change) {
  // What follows from a result depends on the inside of the op.
  if (std::ranges::any_of(op.results(), mayReferToBuffer)) return change();
  const Context& context = op.context();
  parts_->currentFlow(context).keepOriginsOutside(op, [&] {
    change();
    parts_->currentFlow(context);
  });
}

void MemoryModel::forgetValues() {
  parts_->forgetUses();
  parts_->flow.forgetOrigins();
  parts_->flow.forgetBranches();
}

}  // namespace minir
