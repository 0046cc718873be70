#include "transforms/schedule/tile_choice.h"

#include <cmath>
#include <optional>

#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

constexpr int64_t kMostVectors = 4, kMostRows = 8;

/// The share of a loop's iterations that fall into full tiles.
double shareInFullTiles(TripCount trips, int64_t size) {
  auto length = static_cast<double>(size);
  if (trips.isExact) return std::floor(trips.average / length) * length / trips.average;
  return std::max(0.0, 1 - length / 2 / trips.average);
}

/// A step of the innermost sum takes as long as its arithmetic, its loads or its chain, whichever
/// is longest. What lies outside full tiles runs as it did.
double cyclesOf(const RegisterTile& tile, const Kernel& kernel) {
  auto vectors = static_cast<double>(tile.vectors), rows = static_cast<double>(tile.rows);
  double loads = 0;
  for (const Reference& reference : kernel.references)
    if (reference.variesWith(tile.reductions.back()))
      loads += (reference.variesWith(tile.vector) ? vectors : 1) *
               (reference.variesWith(tile.row) ? rows : 1);
  // An op is repeated for each vector and row that it depends on. One that depends on the row alone
  // has to be spread over the lanes too.
  enum : int { kByVector = 1, kByRow = 2 };
  ValueMap<int> varies;
  for (Value* carried : kernel.loops.back().carriedArguments())
    varies[carried] = kByVector | kByRow;
  for (const Reference& reference : kernel.references)
    for (Value* loaded : reference.op->results())
      varies[loaded] = (reference.variesWith(tile.vector) ? kByVector : 0) |
                       (reference.variesWith(tile.row) ? kByRow : 0);
  double work = 0;
  for (Operation& op : kernel.loops.back().body().ops()) {
    if (op.numResults() != 1 || varies.contains(op.result())) continue;
    int by = 0;
    for (Value* operand : op.operands()) by |= varies.lookup(operand);
    varies[op.result()] = by;
    work += costOf(op).cycles * (by == kByRow ? 2 : by != 0) * (by & kByVector ? vectors : 1) *
            (by & kByRow ? rows : 1);
  }
  double step =
      std::max({work, loads / 2, kernel.chainLatency(tile.reductions.back())}) + loads / 4;
  double full = shareInFullTiles(kernel.trips[tile.vector], tile.width()) *
                shareInFullTiles(kernel.trips[tile.row], tile.rows);
  return full * step / (static_cast<double>(tile.width()) * rows) + (1 - full) * kernel.work() / 2;
}

/// The best tile with the loops in these roles, if they can play them.
std::optional<RegisterTile> bestTile(const Kernel& kernel, Depth vector, Depth row,
                                     const ScheduleOptions& machine) {
  if (kernel.isReduction(vector) || kernel.isReduction(row) || kernel.loops[vector].step() != 1 ||
      kernel.chainLatency(vector) > 0 || kernel.chainLatency(row) > 0)
    return std::nullopt;
  RegisterTile tile{.vector = vector, .row = row};
  double terms = 1;
  // Reduction loops further out count only if there is none inside.
  for (Depth loop = kernel.loops.size(); loop-- > 0;) {
    if (loop < std::min(vector, row) && !tile.reductions.empty()) break;
    if (!kernel.isReduction(loop)) continue;
    tile.reductions.insert(tile.reductions.begin(), loop);
    terms *= kernel.trips[loop].average;
  }
  if (terms < kFewestTerms) return std::nullopt;
  int64_t sums = kernel.loops.back()->numResults(), shared = 0;
  for (const Reference& reference : kernel.references) {
    sums += reference.isWrite;
    shared += tile.isShared(reference);
    if (reference.isWrite ? !reference.isContiguousIn(vector) || !reference.variesWith(row)
                          : !reference.isContiguousIn(vector) && reference.variesWith(vector) &&
                                !tile.isShared(reference))
      return std::nullopt;
  }
  if (shared == 0) return std::nullopt;

  std::optional<RegisterTile> best;
  for (tile.lanes = kernel.lanes(); tile.lanes >= std::max<int64_t>(kernel.lanes() / 4, 2);
       tile.lanes /= 2)
    for (tile.vectors = 1; tile.vectors <= kMostVectors; ++tile.vectors)
      for (tile.rows = 2; tile.rows <= kMostRows; ++tile.rows) {
        // The sums, the shared loads, and a few to compute with.
        int64_t registers = (sums * tile.rows + shared) * tile.vectors + 2 * shared + 2;
        if (registers > machine.vectorRegisters()) break;
        tile.cycles = cyclesOf(tile, kernel);
        if (!best || tile.cycles < best->cycles) best = tile;
      }
  return best;
}

}  // namespace

std::vector<RegisterTile> rankRegisterTiles(const Kernel& kernel, const ScheduleOptions& machine) {
  std::vector<RegisterTile> tiles;
  double present = kernel.cycles(kernel.presentOrder());
  for (Depth vector : kernel.presentOrder())
    for (Depth row : kernel.presentOrder())
      if (row != vector)
        if (std::optional<RegisterTile> tile = bestTile(kernel, vector, row, machine);
            tile && tile->cycles * kLeastGain < present)
          tiles.push_back(*tile);
  std::ranges::stable_sort(tiles, {}, &RegisterTile::cycles);
  return tiles;
}

}  // namespace minir::schedule
