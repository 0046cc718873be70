// The tiling passes: where the sizes for each band come from.
//
// Unless they are given, all loops of a band get the largest power of two with which the footprint
// of one tile fits the cache. In a product of `f32` matrices a tile of side 128 touches three
// blocks of 64 KiB, and one of side 256 three of 256 KiB; so a cache of 512 KiB gives 128.
#include <algorithm>

#include "analysis/dependence/memref_region.h"
#include "analysis/loops/trip_count.h"
#include "ir/interfaces/function_like.h"
#include "transforms/loops/tile.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

constexpr int64_t kTileSizeIfNoneIsKnown = 4;
constexpr int64_t kLargestChosenTileSize = 1024;

/// The footprint of the first tile; nothing if it has no constant size.
std::optional<int64_t> bytesOfFirstTile(Band band, std::vector<Access> accesses, int64_t size,
                                        const Budget& budget) {
  for (Access& access : accesses) {
    AffineSystem& system = access.domain.system;
    for (AffineForOp loop : band)
      system.set.addLess(system.exprOf(loop.inductionVariable()),
                         system.flatten(loop.lowerMap(), loop.lowerOperands()).back() +
                             LinearExpr(size) * loop.step());
  }
  CheckedInt bytes;
  for (const Footprint& footprint : computeFootprints(accesses, *band.front())) {
    std::optional<int64_t> box = footprint.touched.boundingBox(budget).sizeInBytes;
    if (!box || budget.isSpent()) return std::nullopt;
    bytes += *box;
  }
  return bytes.orMax();
}

int64_t tileSizeForCache(Band band, int64_t cacheBytes, MemoryModel& memory) {
  std::vector<Access> accesses = collectAccesses(memory, *band.front(), *band.front());
  int64_t size = 1;
  Budget budget;
  // Tiles that hold every loop whole would change nothing.
  auto splits = [&](AffineForOp loop) {
    return getConstantTripCount(loop).value_or(UINT64_MAX) > static_cast<uint64_t>(size * 2);
  };
  for (; size < kLargestChosenTileSize && std::ranges::any_of(band, splits); size *= 2) {
    std::optional<int64_t> bytes = bytesOfFirstTile(band, accesses, size * 2, budget);
    if (!bytes) return std::max(size, kTileSizeIfNoneIsKnown);
    if (*bytes > cacheBytes) break;
  }
  return size;
}

std::vector<std::vector<AffineForOp>> tileableBandsUnder(Operation& root) {
  std::vector<std::vector<AffineForOp>> bands;
  for (Region& region : root.regions()) append(bands, getTileableBands(region));
  return bands;
}

}  // namespace

void tileLoops(Operation& root, const TilePassOptions& options, PassContext& context) {
  int64_t cacheBytes = (CheckedInt(options.cacheKibibytes) * 1024).orMax();
  for (const std::vector<AffineForOp>& band : tileableBandsUnder(root)) {
    std::vector<MixedIndex> sizes;
    if (options.size)
      sizes.assign(band.size(), *options.size);
    else if (options.sizes.empty())
      sizes.assign(band.size(), withoutRelying(context, [&] {
                     return tileSizeForCache(band, cacheBytes, context.memory());
                   }));
    else
      append(sizes, options.sizes);
    sizes.resize(band.size(), kTileSizeIfNoneIsKnown);
    tileLongestPart(band, sizes, context, options.separate);
  }
}

void tileLoopsByArguments(Operation& root, PassContext& context) {
  for (const std::vector<AffineForOp>& band : tileableBandsUnder(root)) {
    Operation* function = band.front()->enclosing<FunctionLike>();
    std::vector<MixedIndex> sizes;
    for (Value* argument : function ? function->region().arguments() : ValueRange()) {
      if (!argument->type().isIndex() || sizes.size() == band.size()) break;
      sizes.emplace_back(argument);
    }
    if (sizes.size() < band.size())
      context.remarks.refused(
          "tile",
          unsupported(
              band[sizes.size()].loc(),
              "the size for {} would be argument {} of the function, which has no such `index`",
              labelsOf({band[sizes.size()]}), sizes.size() + 1));
    tileLongestPart(band, sizes, context);
  }
}

}  // namespace minir
