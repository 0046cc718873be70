// How long the buffers of a function take up memory.
//
//   1  %a = memref.alloc()        |
//   2  %b = memref.alloc()        |  |      the peak: both at once
//   3  memref.copy %a, %b         |  |      the last use of %a
//   4  memref.dealloc %a          |  |
//   5  return %b                     |
//
// Time is the order of the ops, and each allocation counts once, from its op to the last dealloc
// that may free it. `minir run --stats` measures the peak of one run.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/bufferization/timeline.h"
#include "analysis/memory/memory_model.h"

namespace minir {

struct BufferLifetime {
  Value* buffer = nullptr;  ///< The result of an allocation, or of a call that gives a new one.
  std::optional<int64_t> bytes;  ///< Nothing if the size is dynamic.
  bool isOnStack = false;
  Operation* lastUse = nullptr;  ///< Other than a free; null if there is none.
  std::vector<Operation*> frees;
  std::optional<Escape> escape;
  /// It is allocated in a loop, and nothing releases it there.
  bool pilesUp = false;
  OpInterval allocated;
  Tick neededUntil = 0;  ///< The last use, or the end of a loop that repeats a use.
};

/// The bytes that are allocated from `time` on, until the next step.
struct MemoryStep {
  Tick time = 0;
  int64_t bytes = 0;
  Operation* allocation = nullptr;  ///< Null if the step goes down.
};

struct FunctionLifetimes {
  std::vector<BufferLifetime> buffers;  ///< In the order of their allocations.
  Tick end = 0;
  /// False if a memref may be more buffers than the model of memory tells apart. Its uses are
  /// missing.
  bool isComplete = true;

  /// Of the buffers on the stack, or of those on the heap. Dynamic sizes count as 0.
  std::vector<MemoryStep> memoryOverTime(bool onStack) const;
};

FunctionLifetimes computeLifetimes(Operation& function, MemoryModel& memory);

/// The first heap buffer under `root` that is never freed and stays in its function; or null.
Value* findUnfreedBuffer(Operation& root, MemoryModel& memory);

}  // namespace minir
