// Transfers (DMA). One reads its source and writes its target at some time from its start until
// the next wait on its tag. A wait ends every transfer with that tag, wherever it started:
//
//   affine.dma_start %A[0], %X[0], %tag[0], %c4
//   affine.for ... {
//     affine.dma_start %T[0], %B[0], %tag[0], %c4
//     affine.dma_wait %tag[0], %c4                  reads %A and %T, and writes %X and %B
//
// A wait itself only says that it may touch anything. This narrows that down, for a tag whose every
// use is in sight. Each tag is indexed once, so a wait costs no search through its block.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/memory/memory_model.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"

namespace minir {

/// Each is true of the op of `memref` and of that of `affine`.
bool startsTransfer(const Operation& op);
bool waitsForTransfers(const Operation& op);

/// What a wait may bring to an end.
struct EndedTransfers {
  /// Starts that dominate the wait, so that their operands still say what they move.
  SmallVector<Operation*, 2> starts;
  /// The sources and the targets of any others.
  BufferSet read, written;
};

/// Get one from `MemoryModel::transfers`.
class Transfers {
 public:
  explicit Transfers(MemoryModel& memory) : memory_(memory) {}

  /// The first op after `start` in its block that certainly waits for its transfer; or null.
  Operation* waitFor(Operation& start);
  EndedTransfers endedBy(Operation& wait);
  void forgetOps();

 private:
  /// A transfer that is waited for in the block where it starts.
  struct LocalTransfer {
    Operation* start = nullptr;
    /// The last wait for this or any earlier transfer of the list that it is in.
    Operation* latestWait = nullptr;
  };
  /// The transfers whose tags are in one allocation.
  struct TagUses {
    EndedTransfers all, unfinished;
    HashMap<uint32_t, std::vector<LocalTransfer>> localByBlock;  ///< In the order of their starts.
  };

  void matchWaits(Value* tag);
  const TagUses& usesOf(Value* allocation);
  bool addLocalTransfers(const TagUses& uses, Operation& wait, EndedTransfers& ended);

  MemoryModel& memory_;
  ValueSet matchedTags_;
  OpMap<Operation*> waits_;
  ValueMap<TagUses> tags_;
};

}  // namespace minir
