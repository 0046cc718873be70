// Register tiling: the micro-kernel of a BLAS, for any kernel that sums products in this way.
//
// This file takes the steps for a tile that tile_choice.h has chosen. For the product
// `C[i, j] += A[i, k] * B[k, j]` the nest becomes:
//
//   for k_tile, for i_tile:                       this block of A stays in the level 2 cache,
//     for j_tile:   pack B[k_tile.., j_tile..]    and this panel of B in level 1
//       for i_tile_2:
//         if the tile is full:   for k:  6 rows x 4 vectors of sums, carried in registers
//         else:                  for k, for i, for j:  as before
//
// Each sum still gets its terms in the old order. If the reduction loops cannot be split off, as
// when they carry values, the vector and row loops are jammed into them where they stand.
#include <algorithm>
#include <cmath>
#include <vector>

#include "transforms/schedule/recipes.h"
#include "transforms/schedule/tile_choice.h"

namespace minir::schedule {
namespace {

/// How many of the best tiles are tried on the nest, before the recipe gives up.
constexpr size_t kMostTilesTried = 3;

/// The largest size up to `most`, and a multiple of `unit`, that cuts a loop into even parts; or 0
/// if the loop is short enough as it is.
int64_t evenTileSize(TripCount trips, double most, int64_t unit) {
  if (trips.average <= most * 1.25) return 0;
  double size = trips.isExact ? trips.average / std::ceil(trips.average / most) : most;
  return static_cast<int64_t>(std::ceil(size / static_cast<double>(unit))) * unit;
}

/// A *panel* is the part of the shared operands that one column of tiles reads. The first reduction
/// loop is cut so that a panel stays in the first level of cache, and the row loop so that what its
/// rows read stays in the second.
class RegisterTiler {
 public:
  RegisterTiler(const Kernel& kernel, const RegisterTile& tile, Script& script)
      : kernel_(kernel), tile_(tile), script_(script), numReductions_(tile.reductions.size()) {
    Depth first = tile.reductions.front();
    isEntangled_ = kernel.areEntangled(first, tile.vector) || kernel.areEntangled(first, tile.row);
    // What a tile reads in one iteration of the first reduction loop.
    Span<Depth> later = Span<Depth>(tile.reductions).dropFront();
    double panelBytes = 0, rowBytes = 0;
    for (const Reference& reference : kernel.references) {
      if (!reference.variesWith(first)) continue;
      double bytes = reference.elementBytes;
      for (Depth loop : later) bytes *= reference.variesWith(loop) ? kernel.trips[loop].average : 1;
      (tile.isShared(reference) ? panelBytes : rowBytes) += bytes;
    }
    double depth = 2 * script.machine.cache.room() /
                   (std::max(panelBytes, 1.0) * static_cast<double>(tile.width()));
    // Tiles along an edge of the nest are not full, so they had better be small.
    depth = std::max(isEntangled_ ? depth / 4 : depth, kFewestTerms);
    depthSize_ =
        isEntangled_ ? static_cast<int64_t>(depth) : evenTileSize(kernel.trips[first], depth, 1);
    if (depthSize_ == 0) depth = kernel.trips[first].average;
    double rows = script.machine.cache2.room() / 2 / (std::max(rowBytes, 1.0) * depth);
    if (!isEntangled_ && depthSize_ > 0 && !kernel.areEntangled(tile.row, tile.vector))
      blockSize_ = evenTileSize(kernel.trips[tile.row], std::max(rows, 8.0), tile.rows);
  }

  /// For a kernel whose loops can be made a perfect nest.
  bool inPerfectNest(AffineForOp innermost) {
    size_t count = kernel_.loops.size() - tile_.outermost();
    if (!isolate(innermost, count, script_)) return false;
    Stretch whole(*AffineForOp::ofInductionVariable(innerIndices(innermost, count).front()));
    if (!(isEntangled_ ? cutIntoBoxes(innermost) : cutIntoPanels(innermost))) return false;

    // The loops of a tile that is not full are a copy, which stands after those of a full one.
    std::vector<AffineForOp> copies = whole.innermostLoops();
    std::vector<size_t> order;
    for (size_t loop = isEntangled_; loop < numReductions_; ++loop)
      order.push_back(loop + 2 - isEntangled_);
    append(order, std::vector<size_t>{1, 0});
    for (AffineForOp copy : copies)
      if (!reorder(copy, order, "the loops of a tile go inside the sums", script_)) return false;

    std::vector<Value*> points = innerIndices(innermost, numReductions_ + 2);
    if (!packPanels(copies, nullptr)) return false;
    Stretch full(*AffineForOp::ofInductionVariable(points.front()));
    if (!vectorize(points.back())) return false;
    // The loops inside the sums are unrolled, so that each sum of the tile is a value of its own.
    size_t depthOfSums =
        loopsDownTo(AffineForOp::ofInductionVariable(points.front())).size() + numReductions_ - 1;
    while (true) {
      AffineForOp last = full.innermostLoops().front();
      if (loopsDownTo(last).size() <= depthOfSums) break;
      if (!script_.take("unroll", {{last.inductionVariable()}}, "full", describeTile()))
        return false;
    }
    carryAccumulators(full, numReductions_, script_);
    script_.finish(whole);
    return true;
  }

  /// For a kernel whose reduction loops are the innermost, but not the whole body.
  bool whereItStands(AffineForOp innermost) {
    Depth inner = std::max(tile_.vector, tile_.row), outer = std::min(tile_.vector, tile_.row);
    AffineForOp body = loopsDownTo(innermost)[inner];
    if (isEntangled_ || inner > tile_.reductions.front() ||
        !isolate(body, inner - outer + 1, script_))
      return false;
    Stretch whole(*loopsDownTo(body)[outer]);
    if (!reorder(body, orderEndingIn({tile_.vector, tile_.row}, outer, inner + 1),
                 "a panel serves all rows", script_))
      return false;
    std::vector<Value*> points = innerIndices(body, 2);
    if (!cutTiles(points, {tile_.width(), tile_.rows}) ||
        !packPanels(whole.innermostLoops(), points[0]) ||
        !script_.take("jam", {{points[1]}}, std::to_string(tile_.rows), describeTile()))
      return false;
    Stretch full(*AffineForOp::ofInductionVariable(points[0]));
    if (!vectorize(points[0])) return false;
    if (tile_.vectors > 1 &&
        !script_.take("jam", {{full.outermostLoops().front().inductionVariable()}},
                      std::to_string(tile_.vectors), describeTile()))
      return false;
    carryAccumulators(full, numReductions_, script_);
    script_.finish(whole);
    return true;
  }

 private:
  /// The loops from `first` up to `end`, numbered from 0, with `last` at the end.
  static std::vector<size_t> orderEndingIn(const std::vector<Depth>& last, Depth first, Depth end) {
    std::vector<size_t> order;
    for (Depth loop = first; loop < end; ++loop)
      if (!contains(last, loop)) order.push_back(loop - first);
    for (Depth loop : last) order.push_back(loop - first);
    return order;
  }

  /// Puts `leading` and then the other reduction loops at the end of the nest.
  bool arrange(AffineForOp innermost, std::vector<Depth> leading, std::string_view reason) {
    for (Depth loop : tile_.reductions)
      if (!contains(leading, loop)) leading.push_back(loop);
    return reorder(innermost, orderEndingIn(leading, tile_.outermost(), kernel_.loops.size()),
                   reason, script_);
  }

  /// Leaves the vector loop, the row loop and the reduction loops, in a tile.
  bool cutIntoPanels(AffineForOp innermost) {
    constexpr std::string_view kReason = "a panel serves all rows before the next is read";
    size_t count = numReductions_ + 2;
    if (depthSize_ == 0) {
      if (!arrange(innermost, {tile_.vector, tile_.row}, kReason)) return false;
    } else {
      if (!arrange(innermost, {tile_.reductions.front(), tile_.row, tile_.vector},
                   "the loops to be tiled for the cache go outside"))
        return false;
      std::vector<Value*> blocked = innerIndices(innermost, count);
      blocked.resize(blockSize_ > 0 ? 2 : 1);
      std::vector<int64_t> sizes = {depthSize_, blockSize_};
      sizes.resize(blocked.size());
      std::vector<size_t> order = {2, 1, 0};
      while (order.size() < count) order.push_back(order.size());
      if (!script_.take("tile", {blocked}, joined(sizes, ","),
                        fmt::format("a panel of {} stays in the cache", sharedBuffers())) ||
          !reorder(innermost, order, kReason, script_))
        return false;
    }
    std::vector<Value*> points = innerIndices(innermost, count);
    return cutTiles({points[0], points[1]}, {tile_.width(), tile_.rows});
  }

  /// Where the length of a sum varies within a tile, a full tile has to be full along that too.
  /// Leaves the first reduction loop, the vector loop, the row loop and the other reduction loops.
  bool cutIntoBoxes(AffineForOp innermost) {
    if (!arrange(innermost, {tile_.reductions.front(), tile_.vector, tile_.row},
                 "a panel serves all rows before the next is read"))
      return false;
    std::vector<Value*> points = innerIndices(innermost, numReductions_ + 2);
    points.resize(3);
    return cutTiles(points, {depthSize_, tile_.width(), tile_.rows});
  }

  bool cutTiles(const std::vector<Value*>& points, const std::vector<int64_t>& sizes) {
    auto outermost = AffineForOp::ofInductionVariable(points.front());
    if (!script_.take("tile", {points}, joined(sizes, ",") + " separate", describeTile()))
      return false;
    std::vector<AffineForOp> loops = loopsDownTo(outermost);
    rowTiles_ = loops[loops.size() - 2];
    return true;
  }

  /// Copies each panel into a buffer of its own, if it is not contiguous or its rows lie far apart.
  /// `along` is the variable of the vector loop, unless that is the innermost.
  bool packPanels(const std::vector<AffineForOp>& copies, Value* along) {
    std::vector<Kernel> kernels = mapToVector(
        copies, [&](AffineForOp copy) { return Kernel(copy, script_.machine, script_.context()); });
    std::vector<std::pair<std::vector<Value*>, const Reference*>> panels;
    for (size_t number = 0; number < kernel_.references.size(); ++number) {
      const Reference& reference = kernel_.references[number];
      if (!tile_.isShared(reference)) continue;
      panels.emplace_back(std::vector<Value*>(), &reference);
      for (const Kernel& copy : kernels)
        if (copy.references.size() == kernel_.references.size() && !copy.references[number].isWrite)
          panels.back().first.push_back(copy.references[number].op->result());
    }
    for (const auto& [loads, reference] : panels) {
      bool isNeeded = !reference->isContiguousIn(tile_.vector);
      double rowOfPanel = reference->elementBytes * static_cast<double>(tile_.width());
      bool pays = numReductions_ == 1 &&
                  std::abs(reference->strides[tile_.reductions.front()]) > 4 * rowOfPanel &&
                  kernel_.trips[tile_.row].average >= 8.0 * static_cast<double>(tile_.rows);
      if (!isNeeded && !pays) continue;
      std::string reason = fmt::format(
          isNeeded ? fmt::runtime("{} is read across its rows; in the copy, vectors are contiguous")
                   : fmt::runtime("the rows of the panel of {} lie far apart"),
          reference->label);
      std::vector<std::vector<Value*>> lists = {loads, {rowTiles_.inductionVariable()}};
      if (along) lists.push_back({along});
      bool isPacked = !loads.empty() && script_.take("pack", lists, "", reason);
      if (isNeeded && !isPacked) return false;
    }
    return true;
  }

  bool vectorize(Value* index) {
    return vectorizeAlongRows(index, tile_.lanes, kernel_, tile_.vector, script_);
  }

  std::string sharedBuffers() const {
    return kernel_.buffersWhere([&](const Reference& each) { return tile_.isShared(each); });
  }

  std::string describeTile() const {
    return fmt::format("{} rows of {} sums fit in registers, and share each load of {}", tile_.rows,
                       tile_.width(), sharedBuffers());
  }

  const Kernel& kernel_;
  const RegisterTile& tile_;
  Script& script_;
  size_t numReductions_;
  /// Whether the range of the first reduction loop depends on the row or the column.
  bool isEntangled_ = false;
  /// The tiles of the first reduction loop and of the row loop, for the caches; 0 for none.
  int64_t depthSize_ = 0, blockSize_ = 0;
  /// The loop that goes from one register tile to the next below it.
  AffineForOp rowTiles_;
};

}  // namespace

bool makeRegisterTiles(const Kernel& kernel, Script& script) {
  if (!kernel.isPlain) return false;
  std::vector<RegisterTile> tiles = rankRegisterTiles(kernel, script.machine);
  tiles.resize(std::min(tiles.size(), kMostTilesTried));
  for (const RegisterTile& tile : tiles) {
    RegisterTiler tiler(kernel, tile, script);
    AffineForOp innermost = kernel.loops.back();
    if (innermost->numResults() == 0 &&
        script.attempt(innermost, [&](AffineForOp loop) { return tiler.inPerfectNest(loop); }))
      return true;
    if (script.attempt(innermost, [&](AffineForOp loop) { return tiler.whereItStands(loop); }))
      return true;
  }
  return false;
}

}  // namespace minir::schedule
