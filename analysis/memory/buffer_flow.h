// Following memrefs within one function: backward to the buffers that they may be, and forward to
// their aliases and escapes. This is the inside of `MemoryModel`, which documents the queries.
//
// Both directions use the same edges: views, selects, the edges between regions and blocks, and
// calls that return an argument. A memref that comes from anywhere else is `Unknown`, and one that
// goes anywhere else has escaped. So only a buffer that has escaped can be behind `Unknown`.
//
//   %a = memref.alloc()                   backward from %s:  %v, %a and %argument
//   %v = memref.subview %a ...            forward from %a:   %v, %s and the store, an escape
//   %s = arith.select %c, %v, %argument
//   memref.store %s, %table[%i]
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/call_summary.h"
#include "ir/containers/id_map.h"

namespace minir {

/// A memref does, and so may a tensor, which can be made from one and turned back into it.
inline bool mayReferToBuffer(const Value* value) {
  return value->type().is<MemRefType>() || value->type().is<TensorType>();
}

class BufferFlow {
 public:
  BufferFlow(CallGraph& calls, CallSummaries& summaries) : calls_(calls), summaries_(summaries) {}

  /// Empty for a value that is never computed: the argument of a block with no branch to it, say.
  const BufferSet& buffersOf(Value* value);
  /// The arguments from which `value` would inherit an overlap of its own elements; `{Anything}` if
  /// it may have one whatever the arguments are.
  const BufferSet& layoutSourcesOf(Value* value);
  BufferEffects effectsOf(Operation& op);
  std::vector<BufferEffect> effectsWithin(Operation& op);

  Aliases aliasesOf(Value* memref, FunctionRef<bool(Value*)> isFollowed = {});
  std::optional<Escape> findEscape(Value* memref);
  /// Whether a reference to it may be kept out of sight. Being returned does not count.
  bool hasEscaped(Value* memref);

  /// The origins of the values outside `op` outlast each `forgetOrigins` during `change`.
  void keepOriginsOutside(Operation& op, FunctionRef<void()> change);
  void forgetOrigins() { origins_ = {}; }
  void forgetEscapes() { escapes_.clear(); }
  void forgetBranches() { edges_ = ValueFlow(); }

 private:
  /// What has been found by going backward.
  struct Origins {
    ValueMap<BufferSet> buffers, layoutSources;
    size_t mostSteps = 0;  ///< Of one search.
  };
  /// One step forward: the values that an operand becomes, and what else happens to it.
  struct Fate {
    SmallVector<Value*> values;
    std::optional<EscapeKind> escape;
    bool isFreed = false;
  };

  BufferSet stepBackward(Value* value, SmallVector<Value*>& sources);
  BufferSet stepToLayoutSources(Value* value, SmallVector<Value*>& sources);
  void appendEffect(EffectKind kind, Operation& op, Value* memref, BufferEffects& effects);
  BufferEffects effectsOfCall(Operation& call);
  Fate fateOf(Use& use);
  Fate fateInCall(Use& use);
  Fate fateInConsumer(Use& use);

  CallGraph& calls_;
  CallSummaries& summaries_;
  ValueFlow edges_;
  Origins origins_;
  Origins kept_;  // Only during `keepOriginsOutside`.
  ValueMap<std::optional<Escape>> escapes_;
  std::vector<Effect> effects_;  // Of the op at hand; a member only to spare the allocations.
};

}  // namespace minir
