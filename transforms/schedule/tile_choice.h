// Choosing a register tile: a block of results that stays in vector registers while it is summed.
//
// The loops of the kernel get three roles. Along the *vector* loop the results are contiguous.
// Along the *row* loop some operand stays the same, so that one load serves several rows. The
// *reduction* loops add into the same results. For `C[i, j] += A[i, k] * B[k, j]` these are j, i
// and k.
//
// Every way to give out the roles is tried, with every size of tile that fits the registers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "transforms/schedule/kernel.h"

namespace minir::schedule {

/// With fewer terms in each sum, loading and storing the sums is most of the work.
constexpr double kFewestTerms = 4;

/// `rows` rows of results, each of `vectors` vectors with `lanes` lanes.
struct RegisterTile {
  Depth vector = 0, row = 0;
  std::vector<Depth> reductions;
  int64_t lanes = 0, vectors = 0, rows = 0;
  double cycles = 0;  ///< For each iteration of the kernel.

  int64_t width() const { return lanes * vectors; }
  Depth outermost() const { return std::min({vector, row, reductions.front()}); }
  /// Whether one load of it serves all rows of a tile.
  bool isShared(const Reference& load) const {
    return !load.isWrite && load.variesWith(vector) && !load.variesWith(row);
  }
};

/// For each choice of roles that promises a gain, its best tile; the fastest first.
std::vector<RegisterTile> rankRegisterTiles(const Kernel& kernel, const ScheduleOptions& machine);

}  // namespace minir::schedule
