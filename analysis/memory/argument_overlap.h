// Which arguments of a function may overlap themselves, each other or a global, by its callers.
//
//   func.call @kernel(%A, %B, %A)        the first and third argument of @kernel may overlap
//
// An argument is *distinct* if no call in the module lets the function reach its buffer in another
// way; above, only the second is. Callers outside the module are taken to do the same, and
// `llvm.noalias` on the argument says so. That cannot be written on any other argument, so two
// arguments of a public function are apart only if one of them is distinct.
//
// Facts go from callers to callees until nothing changes. A function that is named by anything but
// a call may be called with anything. Each call costs the square of its number of memref operands.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/memory/call_graph.h"
#include "analysis/memory/call_summary.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_uses.h"

namespace minir {

/// The part of `MemoryModel` that answers for arguments. While the callers are being analysed, it
/// answers with what is known so far.
class ArgumentOverlap {
 public:
  ArgumentOverlap(MemoryModel& memory, CallGraph& calls, CallSummaries& summaries,
                  bool argumentsMayAlias)
      : memory_(memory),
        calls_(calls),
        summaries_(summaries),
        argumentsMayAlias_(argumentsMayAlias) {}

  /// `other` is an argument or a global. An argument overlaps itself if two of its elements do.
  /// What a "no" rests on goes to `MemoryModel::assume`.
  bool mayOverlap(Buffer argument, Buffer other);
  /// Whether a call may pass overlapping buffers for `argument` and another one, though one of them
  /// is `llvm.noalias`. That is allowed as long as the shared elements are only read.
  bool overlapsDespiteNoAlias(Value* argument);
  /// Writes `llvm.noalias` on those of `arguments` that are distinct, and on the arguments of their
  /// callers that make them so.
  void state(std::vector<Value*> arguments);

 private:
  bool cameWithNoAlias(Value* argument) const;
  bool isDistinct(Value* argument) const;
  bool isExclusive(Buffer buffer) const;
  bool mayOverlapInModule(Value* argument, Buffer other) const;

  void analyseCalls(Operation& top);
  void analyseCallsAround(Operation& function);
  BufferSet globalsBehind(Value* operand);
  bool mayBeKeptElsewhere(Value* buffer, Operation& callee);
  bool isReachedOtherwise(Value* operand, Operation& call, Operation& callee);
  void addPremises(Value* argument, Value* operand, ValueRange assumed);
  bool passFacts(Operation& call, Operation& callee);

  MemoryModel& memory_;
  CallGraph& calls_;
  CallSummaries& summaries_;
  bool argumentsMayAlias_;
  OpSet analysed_;
  SymbolUses mentioned_;
  HashMap<uint64_t, bool> overlappingPairs_;
  ValueMap<BufferSet> globals_;  // Those that each argument may be.
  ValueSet shared_;              // The arguments that some call keeps from being distinct.
  /// For each argument, the arguments of its callers that the facts about it rest on.
  ValueMap<std::vector<Value*>> premises_;
  HashMap<uint64_t, bool> isPremise_;
  /// For a buffer that escapes, the one callee that it escapes through; or null.
  ValueMap<Operation*> soleKeepers_;
  ValueSet stated_;   // Those that `state` has dealt with,
  ValueSet written_;  // and those of them that it wrote the attribute on.
};

}  // namespace minir
