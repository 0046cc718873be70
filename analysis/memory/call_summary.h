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

#include "analysis/memory/call_graph.h"
#include "analysis/memory/memory_model.h"

namespace minir {

/// The effects that a buffer which already exists can undergo.
constexpr std::array kAccessKinds = {EffectKind::Read, EffectKind::Write, EffectKind::Free};

/// Its sets hold no allocations.
struct CallSummary {
  struct Result {
    BufferSet buffers;
    /// Whether it may also be a buffer that the callee made, and that nothing else refers to.
    bool mayBeNew = false;
    /// See `BufferFlow::layoutSourcesOf`.
    BufferSet layoutSources = {};
    bool operator==(const Result&) const = default;
  };

  /// For each of `kAccessKinds`.
  std::array<BufferSet, kAccessKinds.size()> touched;
  /// For each argument, whether the callee may let it escape, or free it.
  std::vector<bool> keeps;
  std::vector<Result> results;
  bool operator==(const CallSummary&) const = default;
};

class CallSummaries {
 public:
  explicit CallSummaries(CallGraph& calls) : calls_(calls) {}

  /// For a `CallLike` op.
  const CallSummary& of(Operation& call);

 private:
  void summarise(Span<Operation*> component);

  CallGraph& calls_;
  OpMap<CallSummary> summaries_;  // By function; by call where the callee has no body.
};

}  // namespace minir
