#include "analysis/memory/argument_overlap.h"

#include <algorithm>
#include <optional>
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

Operation& functionOf(const Value* argument) { return *argument->parentBlock()->parentOp(); }

bool mayBeCalledFromOutside(Operation& function) {
  auto visibility = function.attr("sym_visibility").as<StringAttr>();
  return !visibility || visibility.value() != "private";
}

}  // namespace

bool ArgumentOverlap::cameWithNoAlias(Value* argument) const {
  Operation& function = functionOf(argument);
  DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, argument->index());
  return attrs.lookup(FunctionLike::kNoAlias) && !written_.contains(argument);
}

bool ArgumentOverlap::isDistinct(Value* argument) const {
  Operation& function = functionOf(argument);
  return function.as<FunctionLike>()->holdsArgumentAttrs() && !shared_.contains(argument) &&
         !mentioned_.mayName(function);
}

/// Whether its function reaches the buffer through nothing but what it derives from it.
bool ArgumentOverlap::isExclusive(Buffer buffer) const {
  if (!buffer.is(BufferKind::Argument)) return buffer.is(BufferKind::Allocation);
  return cameWithNoAlias(buffer.value()) || (!argumentsMayAlias_ && isDistinct(buffer.value()));
}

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
    if (buffer.is(BufferKind::Allocation)) continue;
    if (buffer.is(BufferKind::Global))
      globals.insert(buffer);
    else if (isExclusive(buffer))
      globals.insert(globals_[buffer.value()]);
    else
      return Buffer::anything();
  }
  return globals;
}

/// A reference that `callee` itself gives away is derived from its argument, and does not count.
bool ArgumentOverlap::mayBeKeptElsewhere(Value* buffer, Operation& callee) {
  std::optional<Escape> first = memory_.findEscape(buffer);
  if (!first || first->kind == EscapeKind::Return) return false;
  if (!soleKeepers_.contains(buffer)) {
    Operation* keeper = calls_.calleeOf(first->op());
    for (const Escape& escape : memory_.aliasesOf(buffer).escapes)
      if (escape.kind != EscapeKind::Return && calls_.calleeOf(escape.op()) != keeper)
        keeper = nullptr;
    soleKeepers_[buffer] = keeper;
  }
  return soleKeepers_[buffer] != &callee;
}

/// Whether the callee may reach the buffer of `operand` as a global, or through memory.
bool ArgumentOverlap::isReachedOtherwise(Value* operand, Operation& call, Operation& callee) {
  for (Buffer own : memory_.buffersOf(operand)) {
    if (isExclusive(own) && !mayBeKeptElsewhere(own.value(), callee)) continue;
    for (const BufferSet& touched : summaries_.of(call).touched)
      for (Buffer other : touched)
        if (!other.is(BufferKind::Argument) && memory_.mayOverlap(own, other)) return true;
  }
  return false;
}

/// `assumed` is what showed `operand` to be apart from the rest. One that is exclusive needs no
/// promise about the others.
void ArgumentOverlap::addPremises(Value* argument, Value* operand, ValueRange assumed) {
  auto add = [&](Value* premise) {
    if (isPremise_.insert(uint64_t{argument->id()} << 32 | premise->id()).second)
      premises_[argument].push_back(premise);
  };
  for (Buffer buffer : memory_.buffersOf(operand)) {
    if (buffer.is(BufferKind::Argument)) add(buffer.value());
    if (!isExclusive(buffer)) std::ranges::for_each(assumed, add);
  }
}

/// Returns whether anything new is known about the callee.
bool ArgumentOverlap::passFacts(Operation& call, Operation& callee) {
  ValueRange operands = call.as<CallLike>()->arguments(call);
  std::vector<Value*> arguments;
  for (Value* argument : callee.region().arguments())
    if (mayReferToBuffer(argument)) arguments.push_back(argument);
  bool grew = false;
  for (Value* argument : arguments) {
    Value* operand = operands[argument->index()];
    grew |= globals_[argument].insert(globalsBehind(operand));
    bool isShared = false;
    std::vector<Value*> assumed = memory_.collectAssumptions([&] {
      for (Value* other : arguments) {
        if (other == argument ? !memory_.mayOverlapItself(operand)
                              : !memory_.mayAlias(operands[other->index()], operand))
          continue;
        isShared = true;
        grew |= overlappingPairs_.insert(argumentPairKey(other, argument)).second;
      }
      isShared = isShared || isReachedOtherwise(operand, call, callee);
    });
    if (isShared) grew |= shared_.insert(argument);
    addPremises(argument, operand, assumed);
  }
  return grew;
}

bool ArgumentOverlap::mayOverlapInModule(Value* argument, Buffer other) const {
  if (other.is(BufferKind::Global)) {
    const BufferSet* globals = globals_.find(argument);
    return globals && globals->covers(other);
  }
  return overlappingPairs_.contains(argumentPairKey(argument, other.value()));
}

void ArgumentOverlap::analyseCallsAround(Operation& function) {
  Operation* top = &function;
  while (top->parentOp()) top = top->parentOp();
  if (analysed_.insert(top)) analyseCalls(*top);
}

bool ArgumentOverlap::mayOverlap(Buffer argument, Buffer other) {
  Operation& function = functionOf(argument.value());
  SmallVector<Value*, 2> both = {argument.value()};
  if (other.is(BufferKind::Argument)) both.push_back(other.value());
  if (&functionOf(both.back()) != &function) return true;
  bool isPromised = cameWithNoAlias(both.front()) || cameWithNoAlias(both.back());
  if (isPromised && argument != other) return false;
  if (argumentsMayAlias_ && !isPromised) return true;

  analyseCallsAround(function);
  // In LLVM the attribute says nothing of strides, so a call that shows an overlap is believed.
  if (mayOverlapInModule(both.front(), other)) return true;
  if (isPromised) return false;
  if (mentioned_.mayName(function)) return true;
  if (mayBeCalledFromOutside(function) && !isDistinct(both.front()) && !isDistinct(both.back()))
    return true;
  memory_.assume(both);
  return false;
}

bool ArgumentOverlap::overlapsDespiteNoAlias(Value* argument) {
  analyseCallsAround(functionOf(argument));
  return std::ranges::any_of(argument->parentBlock()->arguments(), [&](Value* other) {
    return other != argument && overlappingPairs_.contains(argumentPairKey(argument, other)) &&
           (cameWithNoAlias(argument) || cameWithNoAlias(other));
  });
}

void ArgumentOverlap::state(std::vector<Value*> arguments) {
  while (!arguments.empty()) {
    Value* argument = arguments.back();
    arguments.pop_back();
    if (!stated_.insert(argument) || cameWithNoAlias(argument)) continue;
    analyseCallsAround(functionOf(argument));
    if (const std::vector<Value*>* premises = premises_.find(argument))
      append(arguments, *premises);
    if (!isDistinct(argument)) continue;
    Operation& function = functionOf(argument);
    const FunctionLike& signature = *function.as<FunctionLike>();
    Context& context = function.context();
    DictionaryAttr attrs = signature.argumentAttrs(function, argument->index());
    signature.setArgumentAttrs(function, argument->index(),
                               attrs.with(context, FunctionLike::kNoAlias, UnitAttr::get(context)));
    written_.insert(argument);
  }
}

}  // namespace minir
