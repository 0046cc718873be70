// Fusion with a shift: the second nest runs some iterations behind the first, far enough for all
// that it depends on to have happened.
//
//   affine.for %i = 1 to 9 {                  store %B[1]                            prologue
//     load %A[%i - 1]; store %B[%i]           affine.for %i = 2 to 9 {
//   }                                   =>      load %A[%i - 1]; store %B[%i]
//   affine.for %j = 1 to 9 {                    load %B[%i - 1]; store %A[%i - 1]
//     load %B[%j]; store %A[%j]               }
//   }                                         load %B[8]; store %A[8]                epilogue
//
// Each iteration of either nest still runs once, and in its old order, so only the dependences
// between the two matter. The delay is a vector with an entry for each loop that is fused. The
// result keeps the names of the first nest.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/dialects/affine.h"
#include "transforms/pass_context.h"
#include "transforms/support/new_work.h"

namespace minir {

struct ShiftOptions {
  /// How many loops of each nest are fused; by default as many as can be.
  std::optional<unsigned> depth = std::nullopt;
  /// Gives one perfect nest, with an `affine.if` around each old body, and no prologue or epilogue.
  /// Each loop is then delayed enough by itself, where it can be, so that the nest can be tiled.
  bool isGuarded = false;
};

struct ShiftedFusionPlan {
  /// The loops to fuse, outermost first.
  std::vector<AffineForOp> first, second;
  bool isGuarded = false;
  /// Iteration `j` of a loop of the second nest runs at `j + delay`.
  std::vector<int64_t> delays = {};
  /// Whether the two loops then have the same range.
  std::vector<bool> isAligned = {};
  /// The ops between the nests that move below the fused one.
  std::vector<Operation*> followers = {};
  NewWork newWork = {};
};

/// `second` is a later loop of the block of `first`.
OrRefusal<ShiftedFusionPlan> planShiftedFusion(AffineForOp first, AffineForOp second,
                                               PassContext& context,
                                               const ShiftOptions& options = {});
/// Plans and commits. Returns the outermost fused loop; that is `first`.
OrRefusal<AffineForOp> fuseWithShift(AffineForOp first, AffineForOp second, PassContext& context,
                                     const ShiftOptions& options = {});

}  // namespace minir
