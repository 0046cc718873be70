// Fusion: each iteration of one nest, the destination, starts with its slice of an earlier one.
//
//   affine.for %p = 0 to 8 { store %T[%p] }            affine.for %c = 0 to 8 {
//   affine.for %c = 0 to 8 { load %T[7 - %c] }   =>      store %T[0]     // As for %p = 7 - %c.
//                                                        load %T[0]
//                                                      }
//
// If the slices hold each iteration of the source once, fusion is a reordering, and no dependence
// may be reversed. Otherwise the source must also be safe to repeat, and where the slices leave out
// iterations that matter, it stays in place as well.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dependence/computation_slice.h"
#include "transforms/pass_context.h"
#include "transforms/support/new_work.h"

namespace minir {

enum class FusionMode {
  Any,       ///< Any two nests, as when the user names them.
  Greedy,    ///< Producers and siblings.
  Producer,  ///< The source writes what the destination reads.
  Sibling,   ///< It does not, but both read the same elements.
};

struct FusionOptions {
  FusionMode mode = FusionMode::Any;
  /// How many loops of the destination go around the slice; by default as many as can.
  std::optional<unsigned> depth;
  /// How much work may be added, as a fraction of that of both nests; by default any amount.
  std::optional<double> computeTolerance;
  /// Private buffers of at most `fastBufferBytes` go to this memory space.
  std::optional<int64_t> fastMemorySpace;
  int64_t fastBufferBytes = 0;
};

/// A temporary that shrinks to the part that one iteration of the fused nest uses.
struct PrivateBuffer {
  Value* original = nullptr;
  MemRefType type;
  /// For each dimension, the subscript in the original of the first element.
  std::vector<AppliedMap> offsets;
};

struct FusionPlan {
  ComputationSlice slice;
  bool isProducer = false;
  /// Whether each iteration of the source runs exactly once.
  bool isReordering = false;
  bool keepsSource = false;
  /// The ops between the nests that move below the fused one.
  std::vector<Operation*> followers;
  std::vector<PrivateBuffer> privateBuffers;
  /// The ops executed by the source, by the destination, and by all slices together.
  double sourceWork = 0, destinationWork = 0, sliceWork = 0;
  /// Why each greater depth was passed over.
  std::vector<std::string> rejections;
  /// If not empty, where each outer loop of the destination goes first. The rest of the plan is in
  /// terms of the loops as they then are.
  std::vector<int64_t> interchange;
  NewWork newWork;

  /// As a fraction of the work of both nests.
  double addedWork() const;
  /// A remark that spells out the cost model and what will be done.
  Diagnostic explain() const;
};

/// The plan for fusing `source` into `destination`, a later loop of its block; or why there is
/// none.
OrRefusal<FusionPlan> canFuseLoops(AffineForOp source, AffineForOp destination,
                                   PassContext& context, std::optional<unsigned> depth = {});
/// Applies such a plan.
void fuseLoops(const FusionPlan& plan, PassContext& context);

/// `--affine-loop-fusion`: fuses the nests of every block under `root`.
void fuseAffineLoops(Operation& root, const FusionOptions& options, PassContext& context);

}  // namespace minir
