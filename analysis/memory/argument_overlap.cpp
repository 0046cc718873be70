#include "analysis/memory/argument_overlap.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/components.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

uint64_t argumentPairKey(const Value* a, const Value* b) {
  return uint64_t{std::min(a->id(), b->id())} << 32 | std::max(a->id(), b->id());
}

Operation& functionOf(Buffer argument) { return *argument.value()->parentBlock()->parentOp(); }

}  // namespace

void ArgumentOverlap::collectCalls(Operation& top) {
  walk(top, [&](Operation& op) {
    Attr callee;
    if (op.is<CallLike>() && calls_.calleeOf(op)) {
      callee = op.as<CallLike>()->callee(op);
      Operation* function = op.enclosing<FunctionLike>();
      auto [calls, isNew] = callsIn_.insert(function ? function : &top);
      if (isNew) callers_.push_back(function ? function : &top);
      calls->push_back(&op);
    }
    mentioned_.add(op, /*except=*/callee);
  });
}

void ArgumentOverlap::analyseCallers(Buffer argument, AliasTest mayAlias) {
  Operation* top = &functionOf(argument);
  while (top->parentOp()) top = top->parentOp();
  if (!analysed_.insert(top)) return;
  collectCalls(*top);

  // Callers go on top of their callees, so that only recursion makes a function come up twice.
  std::vector<Operation*> pending;
  OpSet isPending;
  auto schedule = [&](Operation* function) {
    if (isPending.insert(function)) pending.push_back(function);
  };
  auto appendCallees = [&](Operation* caller, std::vector<Operation*>& to) {
    for (Operation* call : callsIn_[caller]) to.push_back(calls_.calleeOf(*call));
  };
  forEachComponent<Operation>(callers_, appendCallees, [&](Span<Operation*> component) {
    std::for_each(component.rbegin(), component.rend(), schedule);
  });

  while (!pending.empty()) {
    Operation* caller = pending.back();
    pending.pop_back();
    isPending.erase(caller);
    for (Operation* call : callsIn_[caller])
      if (Operation* callee = calls_.calleeOf(*call); passFacts(*call, *callee, mayAlias))
        schedule(callee);
  }
  callers_.clear();
  callsIn_.clear();
}

BufferSet ArgumentOverlap::globalsBehind(Value* operand) {
  BufferSet globals;
  for (Buffer buffer : flow_.buffersOf(operand)) {
    if (buffer.is(BufferKind::Global))
      globals.insert(buffer);
    else if (buffer.is(BufferKind::Argument) && !mentioned_.mayName(functionOf(buffer)))
      globals.insert(globals_[buffer.value()]);
    else if (!buffer.is(BufferKind::Allocation))
      return Buffer::anything();
  }
  return globals;
}

/// Returns whether anything new is known about the callee.
bool ArgumentOverlap::passFacts(Operation& call, Operation& callee, AliasTest mayAlias) {
  ValueRange operands = call.as<CallLike>()->arguments(call);
  std::vector<Value*> earlier;
  bool grew = false;
  for (Value* argument : callee.region().arguments()) {
    if (!mayReferToBuffer(argument)) continue;
    Value* operand = operands[argument->index()];
    grew |= globals_[argument].insert(globalsBehind(operand));
    for (Value* other : earlier)
      if (mayAlias(operands[other->index()], operand))
        grew |= overlappingPairs_.insert(argumentPairKey(other, argument)).second;
    earlier.push_back(argument);
  }
  return grew;
}

bool ArgumentOverlap::mayOverlap(Buffer argument, Buffer other) const {
  if (mentioned_.mayName(functionOf(argument))) return true;
  if (other.is(BufferKind::Global)) {
    const BufferSet* globals = globals_.find(argument.value());
    return globals && globals->covers(other);
  }
  return &functionOf(argument) != &functionOf(other) ||
         overlappingPairs_.contains(argumentPairKey(argument.value(), other.value()));
}

}  // namespace minir
