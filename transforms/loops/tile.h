// What the parts of tiling share: tile.cpp, full_tiles.cpp and tile_sizes.cpp.
#pragma once

#include <cstdint>
#include <optional>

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

  /// Whether each bound is one result that no loop changes, so that there is nothing to simplify.
  bool hasPlainBounds() const {
    return own.lower.map.numResults() + own.upper.map.numResults() == 2 &&
           own.lower.dims().empty() && own.upper.dims().empty();
  }
  bool hasOnlyFullTiles() const { return trips && *trips % size.number == 0; }
  bool isShorterThanTile() const { return trips && *trips < static_cast<uint64_t>(size.number); }
};

/// Tiles the longest outer part of the band that it can, and says in a remark why not more.
void tileLongestPart(Band band, Span<MixedIndex> sizes, PassContext& context,
                     bool separate = false);

/// `points` have just been tiled so, and `origins` are those of the current tile. Does nothing if
/// all tiles are full, or none is.
std::optional<Refusal> separateFullTiles(Band points, Span<TiledLoop> loops,
                                         const AppliedMap& origins);

}  // namespace minir
