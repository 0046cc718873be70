#include "analysis/memory/freed_buffers.h"

#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_uses.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether `free` may run before `place`, with no new `origin` in between. A global has none.
bool mayBeFreedBefore(Operation& free, Operation& place, const Value* origin) {
  for (Operation* op = &place; op->parentOp() && !op->is<FunctionLike>(); op = op->parentOp()) {
    Operation* other = &free;
    while (other && other->parentRegion() != op->parentRegion()) other = other->parentOp();
    bool isSameBlock = other && other->block() == op->block();
    if (isSameBlock && (other == op ? op != &place && isLoop(*op) : other->isBefore(op)))
      return true;
    if (origin && origin->parentBlock() == op->block()) break;
    if (other && !other->block()->successors().empty()) return true;
  }
  return false;
}

bool isStackBuffer(Buffer buffer) {
  const Allocation* allocation =
      buffer.is(BufferKind::Allocation) ? buffer.value()->definedBy<Allocation>() : nullptr;
  return allocation && allocation->isOnStack(*buffer.value()->definingOp());
}

}  // namespace

Operation& functionOrTop(Operation& op) {
  Operation* around = &op;
  while (!around->is<FunctionLike>() && around->parentOp()) around = around->parentOp();
  return *around;
}

const FreedBuffers::Frees& FreedBuffers::freesIn(Operation& function) {
  auto [frees, isNew] = freesIn_.insert(&function);
  if (!isNew) return *frees;
  for (const BufferEffect& effect : memory_.effectsWithin(function)) {
    if (effect.kind != EffectKind::Free) continue;
    bool isOwn = effect.buffer.is(BufferKind::Allocation);
    (isOwn ? frees->ofAllocations[effect.buffer] : frees->others).push_back(effect);
  }
  return *frees;
}

std::optional<Location> FreedBuffers::findEndInFunction(Buffer buffer, Operation& place) {
  if (buffer.is(BufferKind::Global)) return std::nullopt;
  if (!buffer.value()) return place.loc();
  if (isStackBuffer(buffer)) {
    Operation* scope = buffer.value()->definingOp()->enclosing(Trait::AllocationScope);
    return scope && !scope->contains(&place) ? std::optional(scope->loc()) : std::nullopt;
  }
  const Frees& frees = freesIn(functionOrTop(place));
  if (const std::vector<BufferEffect>* own = frees.ofAllocations.find(buffer))
    for (const BufferEffect& free : *own)
      if (mayBeFreedBefore(*free.op, place, buffer.value())) return free.op->loc();
  // Code that is out of sight can free only what it has been given.
  std::optional<Escape> escape = memory_.findEscape(buffer.value());
  bool isGivenAway = escape && escape->kind != EscapeKind::Return;
  if (!isGivenAway && buffer.is(BufferKind::Allocation)) return std::nullopt;
  for (const BufferEffect& free : frees.others)
    if ((free.memref || isGivenAway) && mayBeFreedBefore(*free.op, place, buffer.value()) &&
        memory_.mayOverlap(free.buffer, buffer))
      return free.op->loc();
  return std::nullopt;
}

void FreedBuffers::surveyModule(Operation& top) {
  ValueMap<std::vector<Value*>> passedOn;  // From an argument to those of callees.
  std::vector<std::pair<Value*, Location>> pending;
  std::vector<Value*> givenCallResults;
  SymbolUses mentioned;
  auto surveyExit = [&](Operation& exit) {
    for (Value* result : exit.operands())
      for (Buffer buffer :
           result->type().is<MemRefType>() ? memory_.buffersOf(result) : BufferSet())
        if (buffer.is(BufferKind::Allocation) &&
            (isStackBuffer(buffer) || findEndInFunction(buffer, exit)))
          danglingResult_ = exit.loc();
  };
  auto surveyOperand = [&](Operation& call, Value* operand, Value* argument) {
    for (Buffer buffer : memory_.buffersOf(operand)) {
      if (std::optional<Location> end = findEndInFunction(buffer, call))
        pending.emplace_back(argument, *end);
      else if (buffer.is(BufferKind::Argument))
        passedOn[buffer.value()].push_back(argument);
      else if (buffer.value() && buffer.value()->definedBy<CallLike>())
        givenCallResults.push_back(argument);
    }
  };
  std::vector<Operation*> functions;
  walk(top, [&](Operation& op) {
    if (op.is<FunctionLike>() && !op.region().empty()) functions.push_back(&op);
    Operation* callee = calls_.calleeOf(op);
    mentioned.add(op, /*except=*/callee ? op.as<CallLike>()->callee(op) : Attr());
    if (!callee) return;
    for (Value* argument : callee->region().arguments())
      if (argument->type().is<MemRefType>())
        surveyOperand(op, op.as<CallLike>()->arguments(op)[argument->index()].get(), argument);
  });
  for (Operation* function : functions) {
    for (Operation* exit : exitsOf(function->region())) surveyExit(*exit);
    if (mentioned.mayName(*function))
      for (Value* argument : function->region().arguments())
        pending.emplace_back(argument, function->loc());
  }
  if (danglingResult_)
    for (Value* argument : givenCallResults) pending.emplace_back(argument, *danglingResult_);
  while (!pending.empty()) {
    auto [argument, end] = pending.back();
    pending.pop_back();
    if (danglingArguments_.insert(argument, end).second)
      for (Value* next : passedOn[argument]) pending.emplace_back(next, end);
  }
}

std::optional<Location> FreedBuffers::findEnd(Value* memref, Operation& place) {
  Operation* top = &place;
  while (top->parentOp()) top = top->parentOp();
  if (surveyed_.insert(top)) memory_.collectAssumptions([&] { surveyModule(*top); });
  for (Buffer buffer : memory_.buffersOf(memref)) {
    if (std::optional<Location> end = findEndInFunction(buffer, place)) return end;
    if (!buffer.value()) continue;
    if (const Location* end = danglingArguments_.find(buffer.value())) return *end;
    if (danglingResult_ && buffer.value()->definedBy<CallLike>()) return danglingResult_;
  }
  return std::nullopt;
}

}  // namespace minir
