// What a call does to memory, as far as the caller can see, in terms of the callee's arguments.
//
//   func.func @pick(%a, %b) {            writes %a
//     memref.store %x, %a[]              keeps neither argument
//     return %b                          its result is %b
//   }
//
// Callees are summarised before their callers. Functions that call each other start from empty
// summaries, which grow until they hold. A function with no body keeps all its arguments, and
// touches whatever has escaped.
#pragma once

#include <array>
#include <vector>

#include "analysis/memory/buffer.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_table.h"

namespace minir {

/// The effects that a buffer which already exists can undergo.
constexpr std::array kAccessKinds = {EffectKind::Read, EffectKind::Write, EffectKind::Free};

/// Its sets hold no allocations.
struct CallSummary {
  struct Result {
    BufferSet buffers;
    /// Whether it may also be a buffer that the callee made, and that nothing else refers to.
    bool mayBeNew = false;
  };

  /// For each of `kAccessKinds`.
  std::array<BufferSet, kAccessKinds.size()> touched;
  /// For each argument, whether the callee may let it escape, or free it.
  std::vector<bool> keeps;
  std::vector<Result> results;
};

class CallSummaries {
 public:
  /// For a `CallLike` op.
  const CallSummary& summaryOf(Operation& call);
  /// The function that it calls, if that has a body that fits the call; otherwise null.
  Operation* calleeOf(Operation& call);
  /// Adds the callee of each call in `function`.
  void appendCallees(Operation& function, std::vector<Operation*>& callees);
  SymbolTables& symbols() { return symbols_; }

 private:
  void summarise(Span<Operation*> component);
  bool update(Operation& function);

  SymbolTables symbols_;
  OpMap<CallSummary> summaries_;  // By function; by call where the callee has no body.
};

/// The operand of `call` that a callee's `Argument` buffer stands for.
Value* operandFor(Operation& call, Buffer argument);

}  // namespace minir
