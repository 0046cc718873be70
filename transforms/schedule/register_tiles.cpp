// Register tiling: the micro-kernel of a BLAS, for any kernel that sums products in this way.
//
// Three roles are cast. Along the *vector* loop the results are contiguous. Along the *row* loop
// some operand stays the same, so that one load serves several rows. The *reduction* loops add into
// the same results. For `C[i, j] += A[i, k] * B[k, j]` these are j, i and k, and the nest becomes:
//
//   for k_tile, for i_tile:                  this block of A stays in the second level of cache
//     for j_tile:   pack B[k_tile.., j_tile..]    and this panel of B in the first
//       for i_tile_2:
//         if the tile is full:   for k:  6 rows x 4 vectors of sums, carried in registers
//         else:                  for k, for i, for j:  as before
//
// Each sum still gets its terms in the old order. If the reduction loops cannot be split off, as
// when they carry values, the vector and row loops are jammed into them where they stand.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "transforms/schedule/recipes.h"

namespace minir::schedule {
namespace {

/// With fewer terms in each sum, loading and storing the sums is most of the work.
constexpr double kFewestTerms = 4;
constexpr int64_t kMostVectors = 4, kMostRows = 8;
constexpr size_t kMostCastsTried = 3;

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

/// The share of a loop's iterations that fall into full tiles.
double shareInFullTiles(TripCount trips, int64_t size) {
  auto length = static_cast<double>(size);
  if (trips.isExact) return std::floor(trips.average / length) * length / trips.average;
  return std::max(0.0, 1 - length / 2 / trips.average);
}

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
        int64_t registers = (sums * tile.rows + shared) * tile.vectors + 2 * shared + 2;
        if (registers > machine.vectorRegisters()) break;
        tile.cycles = cyclesOf(tile, kernel);
        if (!best || tile.cycles < best->cycles) best = tile;
      }
  return best;
}

/// The largest size up to `most`, and a multiple of `unit`, that cuts a loop into even parts; or 0
/// if the loop is short enough as it is.
int64_t evenTileSize(TripCount trips, double most, int64_t unit) {
  if (trips.average <= most * 1.25) return 0;
  double size = trips.isExact ? trips.average / std::ceil(trips.average / most) : most;
  return static_cast<int64_t>(std::ceil(size / static_cast<double>(unit))) * unit;
}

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
    for (size_t loops = loopsDownTo(AffineForOp::ofInductionVariable(points.front())).size() +
                        numReductions_ - 1;
         ;) {
      AffineForOp last = full.innermostLoops().front();
      if (loopsDownTo(last).size() <= loops) break;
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

  /// Copies what all rows share into a buffer of its own: where it is not contiguous, it has to be.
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
    auto isContiguous = [&](const Reference& each) { return each.variesWith(tile_.vector); };
    return script_.take(
        "vectorize", {{index}}, std::to_string(tile_.lanes),
        fmt::format("it runs along the rows of {}", kernel_.buffersWhere(isContiguous)));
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
  std::vector<RegisterTile> tiles;
  double present = kernel.cycles(kernel.presentOrder());
  for (Depth vector : kernel.presentOrder())
    for (Depth row : kernel.presentOrder())
      if (row != vector)
        if (std::optional<RegisterTile> tile = bestTile(kernel, vector, row, script.machine);
            tile && tile->cycles * kLeastGain < present)
          tiles.push_back(*tile);
  std::ranges::stable_sort(tiles, {}, &RegisterTile::cycles);
  tiles.resize(std::min(tiles.size(), kMostCastsTried));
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
