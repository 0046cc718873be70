// Which arguments of a function may overlap themselves, each other or a global, by its callers.
//
//   func.call @kernel(%A, %B, %A)        the first and third argument of @kernel may overlap
//
// Facts go from callers to callees until nothing changes. A function that is named by anything but
// a call may be called with anything. Each call costs the square of its number of memref operands.
#pragma once

#include <cstdint>

#include "analysis/memory/call_graph.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_uses.h"

namespace minir {

/// The part of `MemoryModel` that answers for arguments. While the callers are being analysed, it
/// answers with what is known so far.
class ArgumentOverlap {
 public:
  ArgumentOverlap(MemoryModel& memory, CallGraph& calls) : memory_(memory), calls_(calls) {}

  /// `other` is an argument or a global. An argument overlaps itself if two of its elements do.
  bool mayOverlap(Buffer argument, Buffer other);

 private:
  void analyseCalls(Operation& top);
  BufferSet globalsBehind(Value* operand);
  bool passFacts(Operation& call, Operation& callee);

  MemoryModel& memory_;
  CallGraph& calls_;
  OpSet analysed_;
  SymbolUses mentioned_;
  HashMap<uint64_t, bool> overlappingPairs_;
  ValueMap<BufferSet> globals_;  // Those that each argument may be.
};

}  // namespace minir
