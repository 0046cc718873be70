#include "analysis/memory/buffer_flow.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/components.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/self_overlap.h"
#include "ir/dialects/bufferization.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// A search of no more steps than this is as cheap as keeping its answer.
constexpr size_t kStepsOfShortChain = 32;

void addFacts(BufferSet& all, const BufferSet& more) { all.insert(more); }
void addFacts(std::optional<Escape>& worst, const std::optional<Escape>& other) {
  if (other && (!worst || worst->kind == EscapeKind::Return)) worst = other;
}

/// The facts of all values that can be reached from `start`. `step(value, next)` returns those of
/// one value, and lists where to go on. Values on a cycle, as around a loop, share their answer;
/// so all queries together visit each value a constant number of times.
template <class Facts, class Step>
const Facts& gatherFacts(Value* start, ValueMap<Facts>& solved, Step step) {
  if (const Facts* known = solved.find(start)) return *known;
  SmallVector<Value*> next;
  if (Facts own = step(start, next); next.empty()) return solved[start] = std::move(own);

  auto appendUnsolved = [&](Value* from, std::vector<Value*>& to) {
    next.clear();
    step(from, next);
    for (Value* value : next)
      if (!solved.contains(value)) to.push_back(value);
  };
  forEachComponent<Value>({start}, appendUnsolved, [&](Span<Value*> component) {
    Facts all;
    next.clear();
    for (Value* member : component) addFacts(all, step(member, next));
    for (Value* value : next)
      if (const Facts* facts = solved.find(value)) addFacts(all, *facts);
    for (Value* member : component) solved[member] = all;
  });
  return solved[start];
}

bool isFunctionArgument(const Value* value) {
  Block* block = value->parentBlock();
  if (!value->isBlockArgument() || !block->isEntry()) return false;
  return block->parentOp()->is<FunctionLike>() && block->region()->index() == 0;
}

/// A function, global or module is not executed where it stands.
bool isDeclaration(const Operation& op) {
  return op.isKnown() && (op.has(Trait::SymbolTable) || symbolName(op));
}

/// The operands of a view or a select that its result may be; none for other ops.
SmallVector<Value*> viewedOperands(Operation& op) {
  if (const ViewLike* view = op.as<ViewLike>()) return {view->viewSource(op)};
  if (opcodeOf(&op) == Opcode::Select && !op.operand(0)->type().is<ShapedType>())
    return {op.operand(1), op.operand(2)};
  if (op.is<ToBufferOp>() || op.is<ToTensorOp>()) return {op.operand(0)};
  return {};
}

/// The operand of `call` that a callee's `Argument` buffer stands for.
Value* operandFor(Operation& call, Buffer argument) {
  return call.as<CallLike>()->arguments(call)[argument.value()->index()].get();
}

}  // namespace

// Backward.

/// `value` is one of the buffers that this returns, or whatever one of `sources` is.
BufferSet BufferFlow::stepBackward(Value* value, SmallVector<Value*>& sources) {
  if (isFunctionArgument(value)) return Buffer::argument(value);
  if (value->definedBy<Allocation>() && value->type().is<MemRefType>())
    return Buffer::allocation(value);

  Operation* op = value->definingOp();
  if (const GlobalReference* reference = value->definedBy<GlobalReference>()) {
    Operation* symbol = calls_.symbols().lookup(*op, reference->global(*op));
    return symbol ? Buffer::global(*symbol) : Buffer::unknown();
  }
  if (value->definedBy<CallLike>()) {
    const CallSummary::Result& returned = summaries_.of(*op).results[value->index()];
    BufferSet buffers = returned.mayBeNew ? Buffer::allocation(value) : BufferSet();
    for (Buffer buffer : returned.buffers) {
      if (buffer.is(BufferKind::Argument))
        sources.push_back(operandFor(*op, buffer));
      else
        buffers.insert(buffer);
    }
    return buffers;
  }
  if (auto viewed = op ? viewedOperands(*op) : SmallVector<Value*>(); !viewed.empty()) {
    append(sources, viewed);
    return {};
  }
  Inflow inflow = edges_.sources(value);
  for (Use* use : inflow.operands) sources.push_back(use->get());
  return inflow.isComplete ? BufferSet() : Buffer::unknown();
}

const BufferSet& BufferFlow::buffersOf(Value* value) {
  size_t steps = 0;
  return gatherFacts(value, origins_.buffers, [&](Value* from, SmallVector<Value*>& sources) {
    if (const BufferSet* known = kept_.buffers.find(from)) return *known;
    origins_.mostSteps = std::max(origins_.mostSteps, ++steps);
    return stepBackward(from, sources);
  });
}

BufferSet BufferFlow::stepToLayoutSources(Value* value, SmallVector<Value*>& sources) {
  if (SelfOverlap own = selfOverlapOf(value); own != SelfOverlap::Inherited)
    return own == SelfOverlap::Never ? BufferSet() : Buffer::anything();
  if (value->definedBy<CallLike>()) {
    Operation& call = *value->definingOp();
    for (Buffer buffer : summaries_.of(call).results[value->index()].layoutSources) {
      if (!buffer.is(BufferKind::Argument)) return buffer;
      sources.push_back(operandFor(call, buffer));
    }
    return {};
  }
  BufferSet origin = stepBackward(value, sources);
  return origin.empty() || isFunctionArgument(value) ? origin : Buffer::anything();
}

const BufferSet& BufferFlow::layoutSourcesOf(Value* value) {
  return gatherFacts(value, origins_.layoutSources, [&](Value* from, SmallVector<Value*>& sources) {
    if (const BufferSet* known = kept_.layoutSources.find(from)) return *known;
    return stepToLayoutSources(from, sources);
  });
}

void BufferFlow::keepOriginsOutside(Operation& op, FunctionRef<void()> change) {
  if (origins_.mostSteps <= kStepsOfShortChain || kept_.mostSteps > 0) return change();
  auto forget = [&](ValueRange values) {
    for (Value* value : values) {
      origins_.buffers.erase(value);
      origins_.layoutSources.erase(value);
    }
  };
  walk(op, [&](Operation& nested) {
    forget(nested.results());
    for (Region& region : nested.regions())
      for (Block& block : region.blocks()) forget(block.arguments());
  });
  // What is found during the change may not hold at its end. The rest comes back even on a throw.
  struct SetAside {
    BufferFlow& flow;
    ~SetAside() { flow.origins_ = std::exchange(flow.kept_, {}); }
  } setAside{*this};
  kept_ = std::exchange(origins_, {});
  change();
}

void BufferFlow::appendEffect(EffectKind kind, Operation& op, Value* memref,
                              BufferEffects& effects) {
  if (!memref) return effects.push_back({kind, Buffer::anything(), &op, nullptr});
  for (Buffer buffer : buffersOf(memref)) effects.push_back({kind, buffer, &op, memref});
}

BufferEffects BufferFlow::effectsOfCall(Operation& call) {
  const CallSummary& summary = summaries_.of(call);
  BufferEffects effects;
  for (size_t i = 0; i < kAccessKinds.size(); ++i) {
    for (Buffer buffer : summary.touched[i]) {
      if (buffer.is(BufferKind::Argument))
        appendEffect(kAccessKinds[i], call, operandFor(call, buffer), effects);
      else
        effects.push_back({kAccessKinds[i], buffer, &call, nullptr});
    }
  }
  for (Value* result : call.results())
    if (summary.results[result->index()].mayBeNew)
      effects.push_back({EffectKind::Allocate, Buffer::allocation(result), &call, result});
  return effects;
}

BufferEffects BufferFlow::effectsOf(Operation& op) {
  if (op.is<CallLike>()) return effectsOfCall(op);
  BufferEffects effects;
  if (collectEffects(op, effects_)) {
    // `to_buffer` may allocate, but the buffer that it is traced to is not new.
    for (const Effect& effect : effects_)
      if (effect.kind != EffectKind::Allocate || op.is<Allocation>())
        appendEffect(effect.kind, op, effect.buffer, effects);
  } else if (!isDeclaration(op)) {
    for (EffectKind kind : kAccessKinds) appendEffect(kind, op, nullptr, effects);
  }
  return effects;
}

std::vector<BufferEffect> BufferFlow::effectsWithin(Operation& op) {
  std::vector<BufferEffect> effects;
  walk(op, [&](Operation& nested) {
    if (&nested != &op && nested.is<FunctionLike>()) return WalkAction::Skip;
    append(effects, effectsOf(nested));
    return WalkAction::Continue;
  });
  return effects;
}

// Forward.

BufferFlow::Fate BufferFlow::fateOf(Use& use) {
  Operation& op = *use.owner();
  if (op.is<CallLike>()) return fateInCall(use);
  if (contains(viewedOperands(op), use.get())) {
    // Any op on tensors may pass the buffer on, so they are not followed.
    if (op.result()->type().is<TensorType>()) return {.escape = EscapeKind::Store};
    return {.values = {op.result()}};
  }
  auto targets = flowTargets(use);
  return targets.empty() ? fateInConsumer(use) : Fate{.values = {targets.begin(), targets.end()}};
}

BufferFlow::Fate BufferFlow::fateInCall(Use& use) {
  Operation& call = *use.owner();
  UseRange arguments = call.as<CallLike>()->arguments(call);
  size_t position = arguments.empty() ? 0 : size_t{use.index()} - arguments.front().index();
  if (position >= arguments.size()) return {.escape = EscapeKind::Unknown};

  const CallSummary& summary = summaries_.of(call);
  Fate fate;
  if (summary.keeps[position]) fate.escape = EscapeKind::Call;
  if (Operation* callee = calls_.calleeOf(call)) {
    Buffer argument = Buffer::argument(callee->region().arguments()[position]);
    for (Value* result : call.results())
      if (result->type().is<MemRefType>() &&
          summary.results[result->index()].buffers.covers(argument))
        fate.values.push_back(result);
  }
  return fate;
}

/// An op that does not hand its operand on keeps it, unless it says what it does to its elements.
BufferFlow::Fate BufferFlow::fateInConsumer(Use& use) {
  Operation& op = *use.owner();
  if (op.has(Trait::Terminator)) {
    bool returns = op.successors().empty() && op.parentOp()->is<FunctionLike>();
    return {.escape = returns ? EscapeKind::Return : EscapeKind::Unknown};
  }
  if (op.is<ShapeQuery>()) return {};
  if (!collectEffects(op, effects_)) return {.escape = EscapeKind::Unknown};
  Fate fate = {.escape = EscapeKind::Unknown};
  for (const Effect& effect : effects_) {
    if (effect.buffer == use.get()) {
      fate.escape.reset();
      fate.isFreed |= effect.kind == EffectKind::Free;
    } else if (fate.escape && effect.kind == EffectKind::Write) {
      fate.escape = EscapeKind::Store;  // In `memref.store %m, %table[%i]`, only %table is written.
    }
  }
  return fate;
}

Aliases BufferFlow::aliasesOf(Value* memref, FunctionRef<bool(Value*)> isFollowed) {
  Aliases aliases = {.values = {memref}};
  ValueSet seen;
  for (size_t next = 0; next < aliases.values.size(); ++next) {
    if (next > 0 && isFollowed && !isFollowed(aliases.values[next])) continue;
    for (Use& use : aliases.values[next]->uses()) {
      Fate fate = fateOf(use);
      if (fate.escape) aliases.escapes.push_back({*fate.escape, &use});
      if (fate.isFreed) aliases.frees.push_back(&use);
      for (Value* alias : fate.values)
        if (alias != memref && seen.insert(alias)) aliases.values.push_back(alias);
    }
  }
  return aliases;
}

std::optional<Escape> BufferFlow::findEscape(Value* memref) {
  return gatherFacts(memref, escapes_, [&](Value* from, SmallVector<Value*>& aliases) {
    std::optional<Escape> worst;
    for (Use& use : from->uses()) {
      Fate fate = fateOf(use);
      if (fate.escape) addFacts(worst, Escape{*fate.escape, &use});
      append(aliases, fate.values);
    }
    return worst;
  });
}

bool BufferFlow::hasEscaped(Value* memref) {
  std::optional<Escape> escape = findEscape(memref);
  return escape && escape->kind != EscapeKind::Return;
}

}  // namespace minir
