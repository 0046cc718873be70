// Spare elements: those that a transform would read, or write back unchanged, at a place where the
// program does not touch them. A copy of a bounding box has them. They do no harm, unless
//
//   scf.if %c { memref.dealloc %A }                   the buffer may be gone,
//   %A = arith.select %c, %B, %constant               or must not be written,
//   affine.dma_start %B[0], %A[1], ...                or a transfer is filling them,
//   affine.parallel (%p) ... { func.call @f(%A) }     or another iteration is writing them.
//
// A function is taken to get no freed buffer, and from outside the module no constant or busy one.
#pragma once

#include <optional>
#include <vector>

#include "analysis/memory/call_graph.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"

namespace minir {

/// The first op after `start` in its block that waits for this transfer; or null.
Operation* findWaitInBlock(Operation& start);

/// The part of `MemoryModel` that answers `findRiskToSpareElements`.
class SpareElements {
 public:
  SpareElements(MemoryModel& memory, CallGraph& calls) : memory_(memory), calls_(calls) {}

  std::optional<Note> findRisk(Value* memref, Operation& place, bool areWritten);
  void forgetOps() { opsIn_.clear(); }

 private:
  struct Transfer {
    Operation* start = nullptr;
    /// Null if it is not in the same block.
    Operation* wait = nullptr;
    bool mayRunDuring(Operation& place) const;
  };
  struct FunctionOps {
    /// Without those that are waited for at once.
    std::vector<Transfer> transfers;
    HashMap<Buffer, std::vector<Operation*>> frees;
  };

  const FunctionOps& opsIn(Operation& function);
  bool hasCompany(Operation& call);
  void surveyModule(Operation& top);
  bool mayBeConstant(Buffer buffer);

  MemoryModel& memory_;
  CallGraph& calls_;
  OpMap<FunctionOps> opsIn_;

  OpSet surveyed_;
  std::vector<Buffer> constants_;
  /// For each function that may run beside a transfer or another iteration, a call that does.
  OpMap<Location> concurrentCalls_;
  /// A transfer that may go on after its function has returned.
  std::optional<Location> strayTransfer_;
};

}  // namespace minir
