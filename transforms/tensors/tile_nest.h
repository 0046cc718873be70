// Tiling a `linalg` op: loops over slices, with the same op on each slice.
//
//   %r = linalg.matmul               %r = scf.for %i_tile = 0 to 8 step 4 iter_args(%all = %c) {
//       ins(%a, %b)                    %rows = tensor.extract_slice %a[%i_tile, 0] [4, 6]
//       outs(%c)               =>      %old = tensor.extract_slice %all[%i_tile, 0] [4, 5]
//                                      %r_tile = linalg.matmul ins(%rows, %b) outs(%old)
//   tile %r 4,0,0                      %next = tensor.insert_slice %r_tile into %all[%i_tile, 0]
//                                      scf.yield %next
//                                    }
//
// With fusion, the ops that produce its operands move into the loop too, and compute just the slice
// that is needed. Several loops are made one at a time, outermost first, each around what the last
// one left. So a producer sinks as far as it can without any element being computed twice: the fill
// of a product's output ends up inside the loops over rows and columns, but outside that of the
// sum.
//
// On buffers the slices are subviews, and nothing is carried.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/containers/small_vector.h"
#include "transforms/pass_context.h"
#include "transforms/support/structured_nest.h"

namespace minir {

struct NestTileOptions {
  /// For each loop of the op. 0, or no entry, leaves a loop whole.
  std::vector<int64_t> sizes;
  bool fusesProducers = false;
  /// One `scf.forall`, in the place of an `scf.for` for each tiled loop.
  bool isForall = false;
};

/// An op inside a tile loop.
struct TiledOp {
  StructuredNest nest;
  /// For each induction variable of the tile loop, the loop of this op that it steps through.
  SmallVector<unsigned> loops;
  /// Whether the whole op also stays where it is, for other users. It then computes nothing: a fill
  /// that several products start from, say.
  bool alsoStaysOutside = false;
};

/// One `scf.for`, or the `scf.forall`.
struct TileLevel {
  SmallVector<int64_t> sizes;
  /// In the order of the text, so the op that was named is the last.
  std::vector<TiledOp> ops;
};

struct NestTilePlan {
  /// Outermost first. The ops of each are among those of the one before.
  std::vector<TileLevel> levels;
  bool isForall = false;
  /// The ops of an integer reduction that will see other partial results.
  std::vector<Operation*> regrouped;
  /// Why each of the other producers stays outside.
  std::vector<Refusal> leftOutside;
};

OrRefusal<NestTilePlan> planNestTiling(Operation& op, const NestTileOptions& options,
                                       PassContext& context);
void applyNestTiling(const NestTilePlan& plan);
/// The step `tile %r`: plans, reports and commits.
std::optional<Refusal> tileLinalgOp(Operation& op, const NestTileOptions& options,
                                    PassContext& context);

// The parts of planning.

Refusal refuseAsNotLinalg(Operation& op);
/// Refuses unless a tile of these loops touches a slice of each operand.
std::optional<Refusal> checkHasSlices(const TiledOp& tiled);
/// Puts in front of the level's one op all the producers that can join it; with `among`, only
/// those. Returns why the others cannot.
std::vector<Refusal> addProducers(TileLevel& level, const OpSet* among, MemoryModel& memory);

}  // namespace minir
