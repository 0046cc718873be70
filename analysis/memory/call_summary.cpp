#include "analysis/memory/call_summary.h"

#include "analysis/control_flow/components.h"
#include "analysis/memory/buffer_flow.h"
#include "ir/containers/hash_map.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

CallSummary externalSummary(Operation& call) {
  CallSummary summary;
  summary.touched.fill(Buffer::unknown());
  summary.keeps.assign(call.as<CallLike>()->arguments(call).size(), true);
  summary.results.assign(call.numResults(),
                         {.buffers = Buffer::unknown(), .layoutSources = Buffer::anything()});
  return summary;
}

void summariseEffects(Operation& function, BufferFlow& flow, CallSummary& summary) {
  for (const BufferEffect& effect : flow.effectsWithin(function))
    for (size_t i = 0; i < kAccessKinds.size(); ++i)
      if (effect.kind == kAccessKinds[i] && !effect.buffer.is(BufferKind::Allocation))
        summary.touched[i].insert(effect.buffer);

  static_assert(kAccessKinds.back() == EffectKind::Free);
  for (Value* argument : function.region().arguments())
    if (argument->type().is<MemRefType>() &&
        (summary.touched.back().covers(Buffer::argument(argument)) || flow.hasEscaped(argument)))
      summary.keeps[argument->index()] = true;
}

void summariseResults(Operation& function, BufferFlow& flow, CallSummary& summary) {
  std::vector<BufferSet> returned(summary.results.size());
  for (Operation* exit : exitsOf(function.region())) {
    for (unsigned i = 0; i < returned.size(); ++i) {
      if (!exit->isKnown() || i >= exit->numOperands()) {
        returned[i].insert(Buffer::unknown());
        summary.results[i].layoutSources.insert(Buffer::anything());
      } else if (mayReferToBuffer(exit->operand(i))) {
        returned[i].insert(flow.buffersOf(exit->operand(i)));
        summary.results[i].layoutSources.insert(flow.layoutSourcesOf(exit->operand(i)));
      }
    }
  }
  // The caller names a new buffer after its result, so `return %new, %new` must not give two.
  HashMap<Buffer, unsigned> timesReturned;
  for (const BufferSet& buffers : returned)
    for (Buffer buffer : buffers) ++timesReturned[buffer];
  auto isSoleReference = [&](Buffer buffer) {
    return timesReturned[buffer] == 1 && !timesReturned.contains(Buffer::anything()) &&
           !flow.hasEscaped(buffer.value());
  };
  for (size_t i = 0; i < returned.size(); ++i) {
    for (Buffer buffer : returned[i]) {
      bool isOwn = buffer.is(BufferKind::Allocation);
      if (isOwn && isSoleReference(buffer))
        summary.results[i].mayBeNew = true;
      else
        summary.results[i].buffers.insert(isOwn ? Buffer::unknown() : buffer);
    }
  }
}

}  // namespace

const CallSummary& CallSummaries::of(Operation& call) {
  Operation* callee = calls_.calleeOf(call);
  if (const CallSummary* known = summaries_.find(callee ? callee : &call)) return *known;
  if (!callee) return summaries_[&call] = externalSummary(call);

  auto appendNewCallees = [&](Operation* function, std::vector<Operation*>& to) {
    for (Operation* next : calls_.calleesOf(*function))
      if (!summaries_.contains(next)) to.push_back(next);
  };
  forEachComponent<Operation>({callee}, appendNewCallees,
                              [&](Span<Operation*> component) { summarise(component); });
  return summaries_[callee];
}

void CallSummaries::summarise(Span<Operation*> component) {
  OpMap<std::vector<Operation*>> callers;
  PendingFunctions pending;
  for (Operation* function : component) {
    CallSummary& summary = summaries_[function];
    summary.keeps.resize(function->region().arguments().size());
    summary.results.resize(function->as<FunctionLike>()->functionType(*function).results().size());
    for (Operation* callee : calls_.calleesOf(*function)) callers[callee].push_back(function);
    pending.add(function);
  }
  while (Operation* function = pending.take()) {
    // A fresh flow, since an earlier one would remember what smaller summaries said.
    BufferFlow flow(calls_, *this);
    CallSummary& summary = summaries_[function];
    CallSummary before = summary;
    summariseEffects(*function, flow, summary);
    summariseResults(*function, flow, summary);
    if (summary != before)
      for (Operation* caller : callers[function]) pending.add(caller);
  }
}

}  // namespace minir
