// The loop transforms. Each returns nothing if it has done its work, and otherwise a refusal, with
// the IR as it was. A pass does the same wherever it can under `root`, and leaves remarks.
//
//   std::vector<AffineForOp> band = getPerfectlyNestedLoops(loop);
//   if (std::optional<Refusal> refusal = permuteLoops(band, {1, 0}, context)) ...
//
// Those that change the order of iterations test the dependences first, unless `context.force` is
// set. Each has a file of its own beside this one, which opens with an example.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/scf.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Affine loops, outermost first, of which each is the whole body of the one before.
using Band = Span<AffineForOp>;

// Unrolling, of any counted loop. It refuses if the copies would pass the
// context's limit on new ops.

struct UnrollOptions {
  /// Unroll the remainder loop fully too, where its trip count is constant.
  bool unrollRemainder = false;
  /// Is called for each op of each copy of the body, the first included, with the copy's number.
  std::function<void(unsigned iteration, Operation& op)> onCopy;
  /// Where new constants go; by default to the top of the function.
  Region* topRegion = nullptr;
};

std::optional<Refusal> loopUnrollFull(Operation& loop, const UnrollOptions& options = {});
/// Refuses a loop that runs fewer than `factor` times.
std::optional<Refusal> loopUnrollByFactor(Operation& loop, int64_t factor,
                                          const UnrollOptions& options = {});
/// Unrolls such a loop fully.
std::optional<Refusal> loopUnrollUpToFactor(Operation& loop, int64_t factor,
                                            const UnrollOptions& options = {});
/// Replaces a loop of one trip by its body.
std::optional<Refusal> promoteIfSingleIteration(Operation& loop, const UnrollOptions& options = {});
/// The same for each one that is nested in `root`. Returns how many there were.
int64_t promoteSingleIterationLoops(Operation& root);

struct UnrollPassOptions {
  int64_t factor = 4;  ///< -1 to unroll fully.
  bool upToFactor = false;
  bool unrollRemainder = false;
  int64_t repetitions = 1;
  /// If set, the pass instead unrolls fully each loop, at any depth, of at most so many trips.
  std::optional<uint64_t> fullThreshold;
};

/// `--affine-loop-unroll`: unrolls the innermost affine loops.
void unrollLoops(Operation& root, const UnrollPassOptions& options, PassContext& context);

// Unroll-and-jam.

/// Refuses a loop that runs fewer than `factor` times, unless forced.
std::optional<Refusal> loopUnrollJamByFactor(AffineForOp loop, int64_t factor,
                                             PassContext& context);
/// For such a loop, takes its trip count as the factor.
std::optional<Refusal> loopUnrollJamUpToFactor(AffineForOp loop, int64_t factor,
                                               PassContext& context);
/// `--affine-loop-unroll-jam`: works on every outermost loop.
void unrollAndJamLoops(Operation& root, int64_t factor, PassContext& context);

// Numbering the same iterations in another way.

/// These make a loop start at 0 and step by 1. They refuse a lower bound that is a `max` of values
/// that are not all symbols.
std::optional<Refusal> normalizeAffineFor(AffineForOp loop, PassContext& context);
std::optional<Refusal> normalizeAffineParallel(AffineParallelOp loop, PassContext& context);
/// `--affine-loop-normalize`. With `promoteSingleIteration`, a loop of one trip becomes its body.
void normalizeLoops(Operation& root, bool promoteSingleIteration, PassContext& context);
/// A loop whose bounds are composed with the `affine.apply` ops that they use, and simplified.
AffineForOp createCanonicalizedAffineForOp(Builder& builder, const AppliedMap& lower,
                                           const AppliedMap& upper, int64_t step = 1);

/// Adds `factor * outer` to the loop's variable. `outer` is that of an affine loop around it.
std::optional<Refusal> skewLoop(AffineForOp loop, Value* outer, int64_t factor,
                                PassContext& context);

/// Makes one loop of a perfect nest of `affine.for` or of `scf.for`. The first, outermost loop
/// stays, and the others are erased.
std::optional<Refusal> coalesceLoops(Span<Operation*> loops, PassContext& context);
/// `--affine-loop-coalescing`: cuts each perfect nest, from the outside, into the longest parts
/// that can be coalesced.
void coalesceNests(Operation& root, PassContext& context);

// Tiling.

/// The longest band from each outermost affine loop in `region`.
std::vector<std::vector<AffineForOp>> getTileableBands(Region& region);
/// `sizes` has a number of iterations for each loop: a positive constant, or a symbol, which counts
/// as 1 if it is less. With `separate`, full tiles get loops of constant length under an
/// `affine.if`, and the others a copy of the band.
std::optional<Refusal> tilePerfectlyNested(Band band, Span<MixedIndex> sizes, PassContext& context,
                                           bool separate = false);

struct TilePassOptions {
  /// For every loop. It overrides `sizes`.
  std::optional<int64_t> size;
  /// For the loops of each band, outermost first; further loops get 4.
  std::vector<int64_t> sizes;
  /// Without either, what a tile may touch.
  int64_t cacheKibibytes = 512;
  bool separate = false;
};

/// `--affine-loop-tile`: tiles the longest outer part of each band that it can.
void tileLoops(Operation& root, const TilePassOptions& options, PassContext& context);
/// `--affine-loop-tile-parametric`: the sizes are the first arguments of the function.
void tileLoopsByArguments(Operation& root, PassContext& context);

// Permuting and shifting.

/// Whether each number from 0 up to their count is there.
bool isPermutation(Span<int64_t> positions);
/// Loop `k` of the band goes to `positions[k]`. The ops stay where they are, and trade their
/// bounds, attributes and the roles of their variables, so `band` is still outermost first.
std::optional<Refusal> permuteLoops(Band band, Span<int64_t> positions, PassContext& context);
/// `--affine-loop-permute`: permutes the last loops of every perfect nest that has enough of them.
void permuteNests(Operation& root, Span<int64_t> positions, PassContext& context);

/// Delays each op of the body but the terminator by its entry in `shifts`, which is not negative.
/// The loop and its ops are replaced. A new loop of one trip becomes its body; with
/// `unrollPrologueEpilogue`, so does any prologue or epilogue of constant length.
std::optional<Refusal> affineForOpBodySkew(AffineForOp loop, Span<int64_t> shifts,
                                           PassContext& context,
                                           bool unrollPrologueEpilogue = false);

// Running iterations at the same time.

/// The loop may carry reductions of the kinds and types that `affine.parallel` has.
std::optional<Refusal> affineParallelize(AffineForOp loop, PassContext& context);

struct ParallelizeOptions {
  /// A loop that already has so many `affine.parallel` ops around it is left alone.
  int64_t maxNested = std::numeric_limits<int64_t>::max();
  bool parallelReductions = false;
};

/// `--affine-parallelize`: outer loops go first.
void parallelizeLoops(Operation& root, const ParallelizeOptions& options, PassContext& context);

/// Keeps only the share of one processor. The processors form a grid with `counts` of them in each
/// dimension, and `ids` are the coordinates of this one. The last dimension varies fastest.
std::optional<Refusal> mapLoopToProcessorIds(ForOp loop, ValueRange ids, ValueRange counts,
                                             PassContext& context);

}  // namespace minir
