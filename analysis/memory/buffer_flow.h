// Following memrefs within one function: backward to the buffers that they may be, and forward to
// their aliases and escapes. This is the inside of `MemoryModel`, which documents the queries.
//
// Both directions use the same edges: views, selects, the edges between regions and blocks, and
// calls that return an argument. A memref that comes from anywhere else is `Unknown`, and one that
// goes anywhere else has escaped. So only a buffer that has escaped can be behind `Unknown`.
//
// Values on a cycle of edges, as around a loop, share their answer, so each is visited once.
#pragma once

#include <optional>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/buffer.h"
#include "analysis/memory/call_summary.h"
#include "analysis/memory/escape.h"
#include "ir/containers/id_map.h"

namespace minir {

/// A memref does, and so may a tensor, which can be made from one and turned back into it.
inline bool mayReferToBuffer(const Value* value) {
  return value->type().is<MemRefType>() || value->type().is<TensorType>();
}

/// The operands of a view or a select that its result may be; none for other ops.
std::vector<Value*> viewedOperands(Operation& op);

class BufferFlow {
 public:
  explicit BufferFlow(CallSummaries& calls) : calls_(calls) {}

  // Backward, in buffer_flow.cpp.
  /// Empty for a value that is never computed, such as the argument of a block with no branch to
  /// it.
  const BufferSet& buffersOf(Value* value);
  void appendEffects(Operation& op, std::vector<BufferEffect>& effects);
  std::vector<BufferEffect> effectsWithin(Operation& op);

  // Forward, in escape.cpp.
  /// Whether a reference to it may be kept out of sight. Being returned does not count.
  bool hasEscaped(Value* memref);
  Aliases aliasesOf(Value* memref);
  std::optional<Escape> findEscape(Value* memref, const Region& scope);

  void forgetValues() {
    buffers_.clear();
    escapes_.clear();
  }
  void forgetBranches() { edges_ = ValueFlow(); }

 private:
  /// One step backward: a value is one of these buffers, or whatever one of these values is.
  struct Origins {
    BufferSet buffers;
    std::vector<Value*> values;
  };
  /// One step forward: the values that an operand becomes, and how else it leaves.
  struct Fate {
    std::vector<Value*> values;
    std::optional<EscapeKind> escape;
  };

  Origins originsOf(Value* value);
  Origins originsOfCallResult(Value* result);
  void appendCallEffects(Operation& call, std::vector<BufferEffect>& effects);
  void appendEffect(EffectKind kind, Operation& op, Value* memref,
                    std::vector<BufferEffect>& effects);
  Fate fateOf(Use& use);
  Fate fateInCall(Use& use);
  /// A `Return` only if there is no other.
  std::optional<Escape> escapeFromFunction(Value* memref);
  std::vector<Value*> followUses(Value* memref, FunctionRef<bool(Use&, const Fate&)> goOn);

  CallSummaries& calls_;
  ValueFlow edges_;
  ValueMap<BufferSet> buffers_;
  ValueMap<std::optional<Escape>> escapes_;
};

}  // namespace minir
