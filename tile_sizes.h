// The tiling passes: where the sizes for each band come from.
//
// Unless they are given, all loops of a band get the largest power of two with which the footprint
// of one tile fits the cache. In a product of `f32` matrices a tile of side 128 touches three
// blocks of 64 KiB, and one of side 256 three of 256 KiB; so a cache of 512 KiB gives 128.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

struct TilePassOptions {
  /// For every loop. It overrides `sizes`.
  std::optional<int64_t> size;
  /// For the loops of each band, outermost first; further loops get 4.
  std::vector<int64_t> sizes;
  int64_t cacheKibibytes = 512;
  bool separate = false;
};

/// `--affine-loop-tile`
void tileLoops(Operation& root, const TilePassOptions& options, PassContext& context);
/// `--affine-loop-tile-parametric`: the sizes are the first arguments of the function.
void tileLoopsByArguments(Operation& root, PassContext& context);

}  // namespace minir
