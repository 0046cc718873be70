#include "analysis/memory/argument_overlap.h"

#include <algorithm>
#include <vector>

#include "analysis/control_flow/components.h"
#include "analysis/memory/buffer_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

uint64_t argumentPairKey(const Value* a, const Value* b) {
  return uint64_t{std::min(a->id(), b->id())} << 32 | std::max(a->id(), b->id());
}

Operation& functionOf(Buffer argument) { return *argument.value()->parentBlock()->parentOp(); }

}  // namespace

void ArgumentOverlap::analyseCalls(Operation& top) {
  std::vector<Operation*> callers;
  OpMap<std::vector<Operation*>> callsIn;
  walk(top, [&](Operation& op) {
    if (!calls_.calleeOf(op)) return mentioned_.add(op);
    mentioned_.add(op, /*except=*/op.as<CallLike>()->callee(op));
    Operation* function = op.enclosing<FunctionLike>();
    callers.push_back(function ? function : &top);
    callsIn[callers.back()].push_back(&op);
  });

  // Callers go on top of their callees, so that only recursion makes a function come up twice.
  PendingFunctions pending;
  auto appendCallees = [&](Operation* caller, std::vector<Operation*>& to) {
    for (Operation* call : callsIn[caller]) to.push_back(calls_.calleeOf(*call));
  };
  forEachComponent<Operation>(callers, appendCallees, [&](Span<Operation*> component) {
    for (auto it = component.rbegin(); it != component.rend(); ++it) pending.add(*it);
  });
  while (Operation* caller = pending.take())
    for (Operation* call : callsIn[caller])
      if (Operation* callee = calls_.calleeOf(*call); passFacts(*call, *callee))
        pending.add(callee);
}

BufferSet ArgumentOverlap::globalsBehind(Value* operand) {
  BufferSet globals;
  for (Buffer buffer : memory_.buffersOf(operand)) {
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
bool ArgumentOverlap::passFacts(Operation& call, Operation& callee) {
  ValueRange operands = call.as<CallLike>()->arguments(call);
  std::vector<Value*> earlier;
  bool grew = false;
  for (Value* argument : callee.region().arguments()) {
    if (!mayReferToBuffer(argument)) continue;
    Value* operand = operands[argument->index()];
    grew |= globals_[argument].insert(globalsBehind(operand));
    if (memory_.mayOverlapItself(operand))
      grew |= overlappingPairs_.insert(argumentPairKey(argument, argument)).second;
    for (Value* other : earlier)
      if (memory_.mayAlias(operands[other->index()], operand))
        grew |= overlappingPairs_.insert(argumentPairKey(other, argument)).second;
    earlier.push_back(argument);
  }
  return grew;
}

bool ArgumentOverlap::mayOverlap(Buffer argument, Buffer other) {
  Operation* top = &functionOf(argument);
  while (top->parentOp()) top = top->parentOp();
  if (analysed_.insert(top)) analyseCalls(*top);

  if (mentioned_.mayName(functionOf(argument))) return true;
  if (other.is(BufferKind::Global)) {
    const BufferSet* globals = globals_.find(argument.value());
    return globals && globals->covers(other);
  }
  return &functionOf(argument) != &functionOf(other) ||
         overlappingPairs_.contains(argumentPairKey(argument.value(), other.value()));
}

}  // namespace minir
