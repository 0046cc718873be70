// The forward half of `BufferFlow`: what becomes of a memref at each of its uses.
#include "analysis/memory/escape.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/components.h"
#include "analysis/memory/buffer_flow.h"
#include "analysis/memory/effects.h"
#include "ir/diagnostic.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

/// How an operand leaves through an op that does not hand it on, if it does.
std::optional<EscapeKind> escapeThroughConsumer(Use& use) {
  Operation& op = *use.owner();
  if (op.has(Trait::Terminator))
    return op.successors().empty() && op.parentOp()->is<FunctionLike>() ? EscapeKind::Return
                                                                        : EscapeKind::Unknown;
  if (op.is<MemRefDimOp>()) return std::nullopt;
  std::optional<std::vector<Effect>> effects = getEffects(op);
  if (!effects) return EscapeKind::Unknown;
  auto isOnOperand = [&](const Effect& effect) { return effect.buffer == use.get(); };
  if (std::ranges::any_of(*effects, isOnOperand)) return std::nullopt;
  // In `memref.store %m, %table[%i]`, the effect is on %table alone.
  auto isWrite = [](const Effect& effect) { return effect.kind == EffectKind::Write; };
  return std::ranges::any_of(*effects, isWrite) ? EscapeKind::Store : EscapeKind::Unknown;
}

bool leavesScope(const Use& use, const Region& scope) {
  Operation& op = *use.owner();
  return op.has(Trait::Terminator) && op.successors().empty() && op.parentRegion() == &scope;
}

}  // namespace

std::string Escape::describe() const {
  switch (kind) {
    case EscapeKind::Return: return "is returned";
    case EscapeKind::Yield: return fmt::format("is passed on by `{}`", op().name());
    case EscapeKind::Store:
      return op().numResults() > 0 ? "becomes a tensor" : "is stored in memory";
    case EscapeKind::Call:
      return fmt::format("is passed to {}, which may keep or free it",
                         op().as<CallLike>()->callee(op()));
    case EscapeKind::Unknown: break;
  }
  return fmt::format("is used by `{}`, which may keep it", op().name());
}

BufferFlow::Fate BufferFlow::fateOf(Use& use) {
  Operation& op = *use.owner();
  if (op.is<CallLike>()) return fateInCall(use);
  if (contains(viewedOperands(op), use.get())) {
    // Any op on tensors may pass the buffer on, so they are not followed.
    if (op.result()->type().is<TensorType>()) return {.escape = EscapeKind::Store};
    return {.values = {op.result()}};
  }
  if (std::vector<Value*> targets = flowTargets(use); !targets.empty()) return {std::move(targets)};
  return {.escape = escapeThroughConsumer(use)};
}

BufferFlow::Fate BufferFlow::fateInCall(Use& use) {
  Operation& call = *use.owner();
  UseRange arguments = call.as<CallLike>()->arguments(call);
  size_t position = arguments.empty() ? 0 : size_t{use.index()} - arguments.front().index();
  if (position >= arguments.size()) return {.escape = EscapeKind::Unknown};

  const CallSummary& summary = calls_.summaryOf(call);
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

/// Shows `goOn` each use of `memref` and of its aliases until it says no; returns those aliases.
std::vector<Value*> BufferFlow::followUses(Value* memref,
                                           FunctionRef<bool(Use&, const Fate&)> goOn) {
  std::vector<Value*> aliases = {memref};
  ValueSet seen;
  seen.insert(memref);
  for (size_t next = 0; next < aliases.size(); ++next) {
    for (Use& use : aliases[next]->uses()) {
      Fate fate = fateOf(use);
      if (!goOn(use, fate)) return aliases;
      for (Value* alias : fate.values)
        if (seen.insert(alias)) aliases.push_back(alias);
    }
  }
  return aliases;
}

Aliases BufferFlow::aliasesOf(Value* memref) {
  Aliases aliases;
  aliases.values = followUses(memref, [&](Use& use, const Fate& fate) {
    if (fate.escape) aliases.escapes.push_back({*fate.escape, &use});
    return true;
  });
  return aliases;
}

std::optional<Escape> BufferFlow::findEscape(Value* memref, const Region& scope) {
  if (scope.parentOp()->is<FunctionLike>()) return escapeFromFunction(memref);
  std::optional<Escape> escape;
  followUses(memref, [&](Use& use, const Fate& fate) {
    if (leavesScope(use, scope))
      escape = Escape{EscapeKind::Yield, &use};
    else if (fate.escape)
      escape = Escape{*fate.escape, &use};
    return !escape;
  });
  return escape;
}

std::optional<Escape> BufferFlow::escapeFromFunction(Value* memref) {
  if (const std::optional<Escape>* known = escapes_.find(memref)) return *known;
  auto appendUnsolved = [&](Value* from, std::vector<Value*>& to) {
    for (Use& use : from->uses())
      for (Value* alias : fateOf(use).values)
        if (!escapes_.contains(alias)) to.push_back(alias);
  };
  forEachComponent<Value>({memref}, appendUnsolved, [&](Span<Value*> component) {
    std::optional<Escape> worst;
    auto consider = [&](std::optional<Escape> escape) {
      if (escape && (!worst || worst->kind == EscapeKind::Return)) worst = escape;
    };
    for (Value* member : component) {
      for (Use& use : member->uses()) {
        Fate fate = fateOf(use);
        if (fate.escape) consider(Escape{*fate.escape, &use});
        for (Value* alias : fate.values) consider(escapes_.lookup(alias));
      }
    }
    for (Value* member : component) escapes_[member] = worst;
  });
  return escapes_[memref];
}

bool BufferFlow::hasEscaped(Value* memref) {
  std::optional<Escape> escape = escapeFromFunction(memref);
  return escape && escape->kind != EscapeKind::Return;
}

}  // namespace minir
