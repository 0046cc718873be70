// Which memrefs may be dangling at a place: their buffer has been freed, or its stack frame has
// ended. A program may hold such a memref, and pass it on, as long as it touches no element.
//
//   memref.dealloc %A
//   func.call @sum(%A, %c0)          the argument of @sum may be dangling
//
// Facts go from callers to callees. As in C, callers outside the module pass no dangling memref.
#pragma once

#include <optional>
#include <vector>

#include "analysis/memory/call_graph.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"

namespace minir {

/// The function around `op`, or else the outermost op.
Operation& functionOrTop(Operation& op);

class FreedBuffers {
 public:
  FreedBuffers(MemoryModel& memory, CallGraph& calls) : memory_(memory), calls_(calls) {}

  /// Where the buffer of `memref` may have ended, before `place` runs.
  std::optional<Location> findEnd(Value* memref, Operation& place);
  void forgetOps() { freesIn_.clear(); }

 private:
  struct Frees {
    HashMap<Buffer, std::vector<BufferEffect>> ofAllocations;
    std::vector<BufferEffect> others;
  };

  const Frees& freesIn(Operation& function);
  std::optional<Location> findEndInFunction(Buffer buffer, Operation& place);
  void surveyModule(Operation& top);

  MemoryModel& memory_;
  CallGraph& calls_;
  OpMap<Frees> freesIn_;
  OpSet surveyed_;
  ValueMap<Location> danglingArguments_;
  /// Set if some function may return a buffer of its own that has ended.
  std::optional<Location> danglingResult_;
};

}  // namespace minir
