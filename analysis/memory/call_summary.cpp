#include "analysis/memory/call_summary.h"

#include <algorithm>

#include "analysis/control_flow/components.h"
#include "analysis/memory/buffer_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

CallSummary externalSummary(Operation& call) {
  CallSummary summary;
  summary.touched.fill(Buffer::unknown());
  summary.keeps.assign(call.as<CallLike>()->arguments(call).size(), true);
  summary.results.assign(call.numResults(), {Buffer::unknown()});
  return summary;
}

size_t numResultsOf(Operation& function) {
  return function.as<FunctionLike>()->functionType(function).results().size();
}

/// Sets a flag if `condition` holds, and returns whether that changed it.
template <class Flag>
bool raiseFlag(Flag&& flag, bool condition) {
  if (flag || !condition) return false;
  flag = true;
  return true;
}

// Each of these three adds one part to a summary, and returns whether it grew.

bool summariseEffects(Operation& function, BufferFlow& flow, CallSummary& summary) {
  bool grew = false;
  for (const BufferEffect& effect : flow.effectsWithin(function))
    for (size_t i = 0; i < kAccessKinds.size(); ++i)
      if (effect.kind == kAccessKinds[i] && !effect.buffer.is(BufferKind::Allocation))
        grew |= summary.touched[i].insert(effect.buffer);
  return grew;
}

bool summariseArguments(Operation& function, BufferFlow& flow, CallSummary& summary) {
  static_assert(kAccessKinds.back() == EffectKind::Free);
  bool grew = false;
  for (Value* argument : function.region().arguments()) {
    if (!argument->type().is<MemRefType>()) continue;
    bool isFreed = summary.touched.back().covers(Buffer::argument(argument));
    grew |= raiseFlag(summary.keeps[argument->index()], isFreed || flow.hasEscaped(argument));
  }
  return grew;
}

std::vector<BufferSet> returnedBuffers(Operation& function, BufferFlow& flow) {
  std::vector<BufferSet> returned(numResultsOf(function));
  for (Operation* exit : exitsOf(function.region())) {
    for (unsigned i = 0; i < returned.size(); ++i) {
      if (!exit->isKnown() || i >= exit->numOperands())
        returned[i].insert(Buffer::unknown());
      else if (mayReferToBuffer(exit->operand(i)))
        returned[i].insert(flow.buffersOf(exit->operand(i)));
    }
  }
  return returned;
}

bool summariseResults(Operation& function, BufferFlow& flow, CallSummary& summary) {
  std::vector<BufferSet> returned = returnedBuffers(function, flow);
  // The caller names a new buffer after its result, so `return %new, %new` must not give two.
  auto isSoleReference = [&](Buffer buffer) {
    auto returnsIt = [&](const BufferSet& set) { return set.covers(buffer); };
    return std::ranges::count_if(returned, returnsIt) == 1 && !flow.hasEscaped(buffer.value());
  };
  bool grew = false;
  for (size_t i = 0; i < returned.size(); ++i) {
    CallSummary::Result& result = summary.results[i];
    for (Buffer buffer : returned[i]) {
      if (!buffer.is(BufferKind::Allocation))
        grew |= result.buffers.insert(buffer);
      else if (isSoleReference(buffer))
        grew |= raiseFlag(result.mayBeNew, true);
      else
        grew |= result.buffers.insert(Buffer::unknown());
    }
  }
  return grew;
}

}  // namespace

Value* operandFor(Operation& call, Buffer argument) {
  return call.as<CallLike>()->arguments(call)[argument.value()->index()].get();
}

Operation* CallSummaries::calleeOf(Operation& call) {
  const CallLike* model = call.as<CallLike>();
  Operation* callee = symbols_.lookup(call, model->callee(call));
  if (!callee || !callee->is<FunctionLike>() || callee->region().empty()) return nullptr;
  bool fits = callee->region().arguments().size() == model->arguments(call).size() &&
              numResultsOf(*callee) == call.numResults();
  return fits ? callee : nullptr;
}

void CallSummaries::appendCallees(Operation& function, std::vector<Operation*>& callees) {
  walk(function, [&](Operation& op) {
    if (Operation* callee = op.is<CallLike>() ? calleeOf(op) : nullptr) callees.push_back(callee);
  });
}

const CallSummary& CallSummaries::summaryOf(Operation& call) {
  Operation* callee = calleeOf(call);
  if (const CallSummary* known = summaries_.find(callee ? callee : &call)) return *known;
  if (!callee) return summaries_[&call] = externalSummary(call);

  auto appendNewCallees = [&](Operation* function, std::vector<Operation*>& to) {
    std::vector<Operation*> callees;
    appendCallees(*function, callees);
    std::erase_if(callees, [&](Operation* next) { return summaries_.contains(next); });
    append(to, callees);
  };
  forEachComponent<Operation>({callee}, appendNewCallees,
                              [&](Span<Operation*> component) { summarise(component); });
  return summaries_[callee];
}

void CallSummaries::summarise(Span<Operation*> component) {
  OpMap<std::vector<Operation*>> callers;
  OpSet isPending;
  for (Operation* function : component) {
    CallSummary& summary = summaries_[function];
    summary.keeps.resize(function->region().arguments().size());
    summary.results.resize(numResultsOf(*function));
    std::vector<Operation*> callees;
    appendCallees(*function, callees);
    for (Operation* callee : callees) callers[callee].push_back(function);
    isPending.insert(function);
  }
  std::vector<Operation*> pending = toVector(component);
  while (!pending.empty()) {
    Operation* function = pending.back();
    pending.pop_back();
    isPending.erase(function);
    if (!update(*function)) continue;
    for (Operation* caller : callers[function])
      if (isPending.insert(caller)) pending.push_back(caller);
  }
}

bool CallSummaries::update(Operation& function) {
  // A fresh flow, since an earlier one would remember what smaller summaries said.
  BufferFlow flow(*this);
  CallSummary& summary = summaries_[&function];
  bool grew = summariseEffects(function, flow, summary);
  grew |= summariseArguments(function, flow, summary);
  grew |= summariseResults(function, flow, summary);
  return grew;
}

}  // namespace minir
