// Which arguments of a function may overlap each other or a global, judged by its callers.
//
//   func.call @kernel(%A, %B, %A)        the first and third argument of @kernel may overlap
//
// Facts go from callers to callees until nothing changes. A function that is named by anything but
// a call may be called with anything. Each call costs the square of its number of memref operands.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/memory/buffer.h"
#include "analysis/memory/buffer_flow.h"
#include "analysis/symbol_uses.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"

namespace minir {

class ArgumentOverlap {
 public:
  /// Whether two values of one function may alias, given what is known so far.
  using AliasTest = FunctionRef<bool(Value*, Value*)>;

  ArgumentOverlap(CallSummaries& calls, BufferFlow& flow) : calls_(calls), flow_(flow) {}

  /// Analyses all calls under the outermost op around `argument`, unless that has been begun.
  void analyseCallers(Buffer argument, AliasTest mayAlias);
  /// `other` is a different argument, or a global.
  bool mayOverlap(Buffer argument, Buffer other) const;

 private:
  void collectCalls(Operation& top);
  BufferSet globalsBehind(Value* operand);
  bool passFacts(Operation& call, Operation& callee, AliasTest mayAlias);

  CallSummaries& calls_;
  BufferFlow& flow_;
  OpSet analysed_;
  // These two are needed only while analysing.
  std::vector<Operation*> callers_;
  OpMap<std::vector<Operation*>> callsIn_;

  SymbolUses mentioned_;
  HashMap<uint64_t, bool> overlappingPairs_;
  ValueMap<BufferSet> globals_;  // Those that each argument may be.
};

}  // namespace minir
