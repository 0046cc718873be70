// Spare elements: those that a transform would read, or write back unchanged, at a place where the
// program does not touch them. A copy of a bounding box has them. They do no harm, unless
//
//   scf.if %c { memref.dealloc %A }                   the buffer may be gone,
//   %A = arith.select %c, %B, %constant               or must not be written,
//   affine.dma_start %B[0], %A[1], ...                or a transfer is filling them,
//   affine.parallel (%p) ... { func.call @f(%A) }     or another iteration is writing them.
//
// Calls in the module are followed. A caller outside it has to pass buffers that are live, that no
// transfer is filling, and that may be written if the function has a store to them.
#pragma once

#include <optional>
#include <vector>

#include "analysis/memory/call_graph.h"
#include "analysis/memory/freed_buffers.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"

namespace minir {

/// The part of `MemoryModel` that answers `findRiskToSpareElements`.
class SpareElements {
 public:
  SpareElements(MemoryModel& memory, CallGraph& calls)
      : memory_(memory), calls_(calls), freed_(memory, calls) {}

  std::optional<Note> findRisk(Value* memref, Operation& place, bool areWritten);
  void forgetOps() {
    transfersIn_.clear();
    freed_.forgetOps();
  }

 private:
  struct Transfer {
    Operation* start = nullptr;
    /// Null if it is not in the same block.
    Operation* wait = nullptr;
    bool mayRunDuring(Operation& place) const;
  };

  /// Without those that are waited for at once.
  const std::vector<Transfer>& transfersIn(Operation& function);
  bool hasCompany(Operation& call);
  void surveyModule(Operation& top);
  bool mayBeConstant(Buffer buffer);

  MemoryModel& memory_;
  CallGraph& calls_;
  FreedBuffers freed_;
  OpMap<std::vector<Transfer>> transfersIn_;

  OpSet surveyed_;
  std::vector<Buffer> constants_;
  /// For each function that may run beside a transfer or another iteration, a call that does.
  OpMap<Location> concurrentCalls_;
  /// A transfer that may go on after its function has returned.
  std::optional<Location> strayTransfer_;
};

}  // namespace minir
