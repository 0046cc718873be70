// Staging one buffer: a run of ops works on a small, fast copy of the part that it touches.
//
//                                            %A_fast = memref.alloc() : memref<8xf32, 1>
//                                            copy %A[%t .. %t + 7] to %A_fast
//   affine.for %i = %t to %t + 8 {           affine.for %i = %t to %t + 8 {
//     affine.load %A[%i]              =>       affine.load %A_fast[%i - %t]
//     affine.store .., %A[%i]                  affine.store .., %A_fast[%i - %t]
//   }                                        }
//                                            copy %A_fast to %A[%t .. %t + 7]
//                                            memref.dealloc %A_fast
//
// The part is the bounding box of the accesses. What is copied back is the box of the writes, so
// unless they certainly fill that box, it is copied in first. Nothing else in the run may reach the
// buffer, since it would miss the writes to the copy, or the copy would miss its writes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/dependence/memref_region.h"
#include "transforms/locality/copy_guard.h"
#include "transforms/locality/copy_nest.h"
#include "transforms/pass_context.h"
#include "transforms/support/new_work.h"

namespace minir {

/// Stays valid while other plans, for other buffers or other ops, are applied.
struct StagingPlan {
  Operation* first = nullptr;
  Operation* last = nullptr;
  Value* buffer = nullptr;
  std::vector<Operation*> accesses;

  SubscriptBox touched;
  /// Whether the sizes of the buffer's dynamic dimensions are further upper bounds of `touched`.
  bool needsBufferSizes = false;
  bool copiesIn = false;
  /// What is copied back; only as far as it lies in `touched`, unless the writes fill it.
  std::optional<SubscriptBox> written;
  bool isWrittenBoxFilled = false;
  CopyGuard guardIn, guardOut;

  /// The fast buffer: what its first element stands for, its shape, and its size if that is static.
  AppliedMap origin;
  SmallVector<int64_t> shape;
  std::optional<int64_t> sizeInBytes;
  /// If not empty, the dimension of the buffer that each one of the fast buffer stands for.
  SmallVector<unsigned> order;

  /// The symbols that have to be clamped before the boxes are computed from them.
  std::vector<Value*> farSymbols;
  NewWork newWork;
  /// The arguments that it takes to be distinct. Most plans are made only to be compared.
  std::vector<Value*> assumed;
};

struct StagingPlans {
  std::vector<StagingPlan> plans;
  /// For the buffers that have to stay.
  std::vector<Refusal> refusals;
};

/// For each buffer in slow memory that the ops from `first` to `last` of one block load from or
/// store to, or for `onlyBuffer`. `alsoStaged`, a region of that buffer, is added to what they
/// touch.
StagingPlans planStaging(Operation& first, Operation& last, const AffineCopyOptions& options,
                         PassContext& context, Value* onlyBuffer = nullptr,
                         const MemRefRegion* alsoStaged = nullptr);

/// `root` holds the ops of all plans.
StagedCopies commitStaging(Operation& root, Span<StagingPlan> plans,
                           const AffineCopyOptions& options, PassContext& context);

}  // namespace minir
