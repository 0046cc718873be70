// What explicit copies are told about the target, and what they give back.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/operation.h"

namespace minir {

struct AffineCopyOptions {
  /// Transfers in the place of loops of loads and stores.
  bool generateDma = false;
  /// Only buffers in the slow space are staged.
  int64_t slowMemorySpace = 0;
  int64_t fastMemorySpace = 1;
  int64_t tagMemorySpace = 0;
  /// What the fast buffers that are live at one time may take together.
  std::optional<int64_t> fastMemCapacityBytes = std::nullopt;
  /// A transfer that is known to be smaller becomes loads and stores.
  int64_t minDmaTransferBytes = 0;
  /// For the pass: stage inside each loop whose step is not 1, so once for each tile.
  bool skipNonUnitStrideLoops = false;
};

struct FastBuffer {
  Value* original = nullptr;
  Value* fast = nullptr;
  /// Nothing if it is only known at run time.
  std::optional<int64_t> sizeInBytes = std::nullopt;
};

struct StagedCopies {
  std::vector<FastBuffer> buffers;
  /// The outermost ops of the copies, in and out. They are never staged again.
  std::vector<Operation*> copyNests;
};

}  // namespace minir
