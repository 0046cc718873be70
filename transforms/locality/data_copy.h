// Explicit copies to fast memory: which ops are staged together, and where the copies go.
// staging.h shows what becomes of one buffer.
//
//   affine.for %i = 0 to 64 {               Too large for the fast memory, so look inside.
//     affine.for %j = 0 to 64 {             This fits: a row of %A, and all of %x.
//       affine.load %A[%i, %j]              The row is copied in each iteration of %i.
//       affine.load %x[%j]                  %i needs no more of %x than %j: copied before %i.
//
// `context.force` skips the search for other ways to a buffer, and the test of the capacity.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/dependence/memref_region.h"
#include "transforms/pass_context.h"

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
  /// Order the dimensions of a fast buffer as the loops walk them, and align it.
  bool packs = false;
  /// For packing: the variable of a loop that counts as the innermost, such as one to be
  /// vectorized.
  Value* packsAlong = nullptr;
  /// If there are any, only these use the fast buffer, and nothing may write the slow one.
  std::vector<Operation*> onlyLoads = {};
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

/// Stages what the ops from `first` to `last` of one block touch, or only `onlyBuffer`. `last` is
/// no terminator. A buffer that has to stay gets a remark; it is a refusal only if none is staged.
OrRefusal<StagedCopies> affineDataCopyGenerate(Operation& first, Operation& last,
                                               const AffineCopyOptions& options,
                                               PassContext& context, Value* onlyBuffer = nullptr);
/// The same for the body of a loop: each iteration stages what it touches.
OrRefusal<StagedCopies> affineDataCopyGenerate(AffineForOp loop, const AffineCopyOptions& options,
                                               PassContext& context, Value* onlyBuffer = nullptr);

/// The step `pack`: copies what `loop` touches of a buffer into one whose last dimension is the one
/// that the innermost loop walks, or the loop of `along`. Given the results of loads, it packs for
/// those alone.
OrRefusal<StagedCopies> packOperand(ValueRange bufferOrLoaded, Operation& loop,
                                    PassContext& context, Value* along = nullptr);

/// Stages `region`, which starts at `op`, right around `op`. It grows to hold all that `op`
/// touches.
OrRefusal<StagedCopies> generateCopyForMemRegion(const MemRefRegion& region, Operation& op,
                                                 const AffineCopyOptions& options,
                                                 PassContext& context);

/// The pass: stages each outermost affine loop under `root` that fits, and the loads and stores
/// between loops.
StagedCopies generateDataCopies(Operation& root, const AffineCopyOptions& options,
                                PassContext& context);

}  // namespace minir
