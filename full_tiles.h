// Separating the tiles that lie wholly inside a band from those that its bounds cut. The loops of
// the former have a constant length, so they can be unrolled.
//
//                                                      affine.if (%n - %i_tile - 4 >= 0) {
//   affine.for %i = %i_tile to min(%i_tile + 4, %n)  =>  affine.for %i = %i_tile to %i_tile + 4
//                                                      } else {
//                                                        the loop as it was
#pragma once

#include <cstdint>
#include <optional>

#include "ir/constants.h"
#include "transforms/loops/band.h"

namespace minir {

/// How one loop of a band is cut into tiles.
struct TiledLoop {
  LoopBounds own;
  /// The range that the tiles cover and, for a constant size, how far they are apart. In these
  /// bounds, the variable of an outer loop stands for the origin of its tile.
  LoopBounds tiles;
  MixedIndex size;
  /// Whether the loop starts at the origin of each tile.
  bool isAligned = false;
  /// Known only for an aligned loop with a constant size.
  std::optional<uint64_t> trips = std::nullopt;

  bool hasOnlyFullTiles() const { return trips && *trips % size.number == 0; }
  bool isShorterThanTile() const { return trips && *trips < static_cast<uint64_t>(size.number); }
};

/// `points` have just been tiled so, and `origins` are those of the current tile. Does nothing if
/// all tiles are full, or none is.
std::optional<Refusal> separateFullTiles(Band points, Span<TiledLoop> loops,
                                         const AppliedMap& origins);

}  // namespace minir
