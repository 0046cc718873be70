// Unrolling, of `affine.for` and `scf.for`: several copies of the body in the place of one.
//
//   affine.for %i = 0 to 5 {          affine.for %i = 0 to 4 step 2 {
//     func.call @visit(%i)      =>      func.call @visit(%i)
//   }                                   func.call @visit(%i + 1)
//                                     }
//                                     func.call @visit(4)
//
// Full unrolling leaves no loop, and needs a constant trip count; promotion is the case of one
// trip. Iterations keep their order, so no dependence test is needed. A carried value may turn out
// to be a loop index; see `expandInvalidApplies` for what a caller then has to do.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/constant_pool.h"
#include "transforms/pass_context.h"

namespace minir {

struct UnrollOptions {
  /// Unroll the remainder loop fully too, where its trip count is constant.
  bool unrollRemainder = false;
  /// Is called for each op of each copy of the body, the first included, with the copy's number.
  std::function<void(unsigned iteration, Operation& op)> onCopy;
  /// Where new constants go; see `ConstantPool`.
  Region* topRegion = nullptr;
};

struct UnrollPlan {
  Operation* loop = nullptr;
  int64_t copies = 0;
  bool isFull = false;  ///< Whether the copies are all the iterations.
};

// Planning throws `Error` if the copies would pass the context's limit on new ops.
OrRefusal<UnrollPlan> planFullUnroll(Operation& loop);
/// `factor` is positive. A loop that runs fewer times is refused, unless `upToFactor` is set.
OrRefusal<UnrollPlan> planUnroll(Operation& loop, int64_t factor, bool upToFactor = false);
OrRefusal<UnrollPlan> planPromotion(Operation& loop);
void applyUnroll(const UnrollPlan& plan, ConstantPool& constants,
                 const UnrollOptions& options = {});

// These plan and apply, and return the refusal if there is one.
std::optional<Refusal> loopUnrollFull(Operation& loop, const UnrollOptions& options = {});
std::optional<Refusal> loopUnrollByFactor(Operation& loop, int64_t factor,
                                          const UnrollOptions& options = {});
std::optional<Refusal> loopUnrollUpToFactor(Operation& loop, int64_t factor,
                                            const UnrollOptions& options = {});
std::optional<Refusal> promoteIfSingleIteration(Operation& loop, const UnrollOptions& options = {});
/// Promotes every loop of one trip that is nested in `root`. Returns how many there were.
int64_t promoteSingleIterationLoops(Operation& root);

struct UnrollPassOptions {
  int64_t factor = 4;  ///< -1 to unroll fully.
  bool upToFactor = false;
  bool unrollRemainder = false;
  int64_t repetitions = 1;
  /// If set, the pass instead unrolls fully each loop, at any depth, that has at most so many
  /// trips.
  std::optional<uint64_t> fullThreshold;
};

/// `--affine-loop-unroll`: unrolls the innermost affine loops.
void unrollLoops(Operation& root, const UnrollPassOptions& options, PassContext& context);

}  // namespace minir
