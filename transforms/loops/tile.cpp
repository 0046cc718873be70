// Tiling: a band runs block by block. New outer loops visit the tiles, and the old ones the points.
//
//                                       affine.for %i_tile = 0 to %n step 4 {
//   affine.for %i = 0 to %n {             affine.for %j_tile = 0 to 8 step 4 {
//     affine.for %j = 0 to 8 {     =>       affine.for %i = %i_tile to min(%i_tile + 4, %n) {
//                                             affine.for %j = %j_tile to %j_tile + 4 {
//
// A step has to be a constant, so for a size that is a value the new loop counts tiles instead.
// If the band is no rectangle, the tiles cover it generously and the old bounds cut them to shape.
//
// Any sizes are legal if no dependence runs backward in any loop of the band. Otherwise constant
// sizes are still legal if no such dependence crosses into an earlier tile.
#include "transforms/loops/tile.h"

#include <algorithm>
#include <string>
#include <utility>

#include "analysis/loops/index_range.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/privatize.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/support/commit.h"
#include "transforms/support/conditions.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

struct TilePlan {
  std::vector<TiledLoop> loops;
  std::vector<Reduction> reductions;
  EarlyBoundsGuard guard;
};

std::string wordsOfTileSizes(Span<MixedIndex> sizes) {
  auto word = [](MixedIndex size) {
    return size.value ? size.value->label() : std::to_string(size.number);
  };
  return joined(mapToVector(sizes, word), ",");
}

std::optional<Refusal> checkTileSize(Band band, size_t depth, MixedIndex size) {
  AffineForOp loop = band[depth];
  int64_t least = size.constant().value_or(1);
  if (!size.value && least < 1)
    return unsupported(loop.loc(), "the tile size {} is not positive", least);
  if (std::max<int64_t>(least, 1) > kLongestIndexDistance / loop.step())
    return unsupported(loop.loc(), "the tile size {} is too large for a step of {}",
                       wordsOfTileSizes({size}), loop.step());
  if (size.constant()) return std::nullopt;
  if (!size.value->type().isIndex())
    return unsupported(loop.loc(), "the tile size {} is `{}`, not `index`", size.value->label(),
                       size.value->type());
  if (!isValidSymbol(size.value, affineScope(*loop)) || !isAvailableAt(size.value, *band.front()))
    return unsupported(loop.loc(),
                       "the tile size {} is not a symbol that is known before the loops",
                       size.value->label());
  return std::nullopt;
}

/// Replaces each bound that uses an outer loop of the band by one that holds in all of a tile.
bool widenToTiles(Span<LoopBounds> own, std::vector<TiledLoop>& loops, ValueRange indices,
                  const Budget& budget) {
  BandSpace space(own);
  Polyhedron& set = space.system.set;
  std::vector<Variable> terms = space.parameters;
  for (Variable index = 0; index < loops.size(); ++index) {
    TiledLoop& loop = loops[index];
    set.addBounds(index, space.bounds[index]);
    LinearBounds widened = set.boundsOf(LinearExpr::of(index), terms, budget);
    for (auto [bound, side] : {std::pair(&loop.tiles.lower, BoundSide::Lower),
                               std::pair(&loop.tiles.upper, BoundSide::Upper)}) {
      if (!usesAnyOf(*bound, indices)) continue;
      std::optional<AppliedMap> wide = space.toBound(widened, side);
      if (!wide) return false;
      *bound = std::move(*wide);
    }
    if (loop.size.value) continue;
    Variable origin = set.addVariable();
    space.system.bind(origin, loop.own.index);
    set.addBounds(origin, widened);
    set.addLessEqual(LinearExpr::of(origin), LinearExpr::of(index));
    set.addLess(LinearExpr::of(index), LinearExpr::of(origin) + loop.tiles.step);
    terms.push_back(origin);
  }
  return true;
}

OrRefusal<std::vector<TiledLoop>> planTileBounds(Band band, Span<LoopBounds> own,
                                                 Span<MixedIndex> sizes, const Budget& budget) {
  std::vector<Value*> indices = indicesOf(band);
  std::vector<TiledLoop> loops;
  bool isRectangle = true;
  for (size_t depth = 0; depth < band.size(); ++depth) {
    std::optional<int64_t> constant = sizes[depth].constant();
    TiledLoop loop{.own = own[depth],
                   .tiles = own[depth],
                   .size = constant ? MixedIndex(std::max<int64_t>(*constant, 1)) : sizes[depth]};
    if (constant) loop.tiles.step *= loop.size.number;
    bool startsAtMaximum = loop.own.lower.map.numResults() > 1;
    bool startMoves = usesAnyOf(loop.own.lower, indices);
    loop.isAligned = !startMoves && (constant || !startsAtMaximum);
    if (!loop.isAligned && startsAtMaximum && loop.own.step > 1)
      return unsupported(
          band[depth].loc(),
          "the loop steps by {} from a maximum, so no affine bound gives its first value in a tile",
          loop.own.step);
    if (constant && loop.isAligned) loop.trips = getConstantTripCount(band[depth]);
    isRectangle &= !startMoves && !usesAnyOf(loop.own.upper, indices);
    loops.push_back(std::move(loop));
  }
  bool hasBounds = isRectangle || widenToTiles(own, loops, indices, budget);
  if (!isRectangle && budget.isSpent()) return unknown(band.front().loc(), "{}", Budget::kReason);
  if (!hasBounds)
    return unsupported(band.front().loc(),
                       "no affine bounds hold for an inner loop throughout a tile");
  return loops;
}

/// The numbers of the tile that an iteration falls in, if an affine map can give them.
std::optional<AppliedMap> tileOfIteration(Span<TiledLoop> loops, ValueRange indices) {
  MapBuilder maps(indices.front()->context());
  std::vector<AffineExpr> numbers, origins;
  for (const TiledLoop& loop : loops) {
    if (loop.size.value || loop.tiles.lower.map.numResults() > 1) return std::nullopt;
    AffineExpr start = addReplacing(maps, loop.tiles.lower, indices, origins).front();
    numbers.push_back(floorDiv(maps.dim(loop.own.index) - start, loop.tiles.step));
    origins.push_back(start + numbers.back() * loop.tiles.step);
  }
  return maps.build(numbers);
}

std::optional<Conflict> findReversedByTiles(Band band, Span<TiledLoop> loops,
                                            const Dependences& dependences) {
  std::optional<Conflict> conflict = dependences.findUnpermutable(opsOf(band));
  if (!conflict) return std::nullopt;
  std::vector<Value*> indices = indicesOf(band);
  if (std::optional<AppliedMap> tile = tileOfIteration(loops, indices))
    return findReversedAt(dependences, *tile);
  if (!conflict->carriedValue) return conflict;
  // The carried values are reductions, so only memory counts: the same question, loop by loop.
  for (Value* index : indices)
    if ((conflict = findReversedAt(dependences, AppliedMap::ofDims(index->context(), {index}))))
      break;
  return conflict;
}

std::string adviseSkewForTiles(Band band, Span<MixedIndex> sizes, const Dependences& dependences) {
  return adviseSkew(
      band, dependences,
      [&](Span<LoopBounds> skewed) {
        return planTileBounds(band, skewed, sizes, dependences.budget).ok();
      },
      [&](Span<std::string> names) {
        return fmt::format("tile {} {}", joined(names, ","), wordsOfTileSizes(sizes));
      });
}

OrRefusal<TilePlan> planTile(Band band, Span<MixedIndex> sizes, PassContext& context,
                             bool wantsAdvice, const Budget& budget) {
  OrRefusal<std::vector<Reduction>> reductions = planBandReordering(band, context);
  if (!reductions) return reductions.failure();
  for (size_t depth = 0; depth < band.size(); ++depth)
    if (std::optional<Refusal> refusal = checkTileSize(band, depth, sizes[depth])) return *refusal;
  OrRefusal<std::vector<TiledLoop>> loops =
      planTileBounds(band, mapToVector(band, LoopBounds::of), sizes, budget);
  if (!loops) return loops.failure();
  // Tiling one loop, which is called strip-mining, keeps the order.
  if (band.size() > 1 && !context.force) {
    Dependences dependences(context.memory(), *band.front());
    dependences.budget = budget;
    if (std::optional<Conflict> conflict = findReversedByTiles(band, *loops, dependences)) {
      Refusal refusal =
          conflict->toRefusal(band.front().loc(), conflict->source.time.size() > 1 ? "tile" : "");
      dependences.budget = Budget();  // Or the advice could use up that of the next plan.
      if (wantsAdvice && !conflict->doubt)
        refusal.help = adviseSkewForTiles(band, sizes, dependences);
      return refusal;
    }
  }
  // The tiles of a rectangle are visited just if it has points, unless they start before it does.
  auto isEarly = [&](size_t depth) {
    return !isRectangular(band.takeFront(depth)) ||
           !std::ranges::all_of(Span<TiledLoop>(*loops).takeFront(depth), &TiledLoop::isAligned);
  };
  OrRefusal<EarlyBoundsGuard> guard = planEarlyBounds(band, isEarly, context);
  if (!guard) return guard.failure();
  return TilePlan{std::move(*loops), std::move(*reductions), std::move(*guard)};
}

/// Puts a new loop around `inner`, which passes on what that carries.
AffineForOp encloseInLoop(AffineForOp inner, const AppliedMap& lower, const AppliedMap& upper,
                          int64_t step) {
  Builder builder = Builder::before(*inner);
  auto outer = inner->as<LoopLike>()
                   ->createLike(builder, *inner, {lower, upper, step}, toVector(inner.inits()))
                   ->as<AffineForOp>();
  replaceByContainer(*inner, *outer, outer.body());
  inner.setInits(outer.carriedArguments());
  for (Value* carried : outer.carriedArguments())
    carried->deriveName(inner.body().argument(carried->index()), "tile");
  return outer;
}

/// Narrows a loop to the `span` indices from `origin` on.
void narrowToTile(AffineForOp point, const TiledLoop& loop, MapBuilder& maps, AffineExpr origin,
                  AffineExpr span) {
  std::vector<AffineExpr> lowers = {origin}, uppers;
  if (!loop.isAligned) {
    lowers = maps.add(loop.own.lower);
    lowers.insert(lowers.begin(), alignUp(origin, lowers.front(), loop.own.step));
  }
  if (!loop.isShorterThanTile()) uppers.push_back(origin + span);
  if (loop.isShorterThanTile() || !loop.hasOnlyFullTiles())
    append(uppers, maps.add(loop.own.upper));
  point.setLowerBound(maps.build(lowers));
  point.setUpperBound(maps.build(uppers));
}

/// Tiles that are counted have one start. It must not be a result that stands for "no limit".
size_t nearestResultOf(const AppliedMap& lower) {
  IndexRanges ranges;
  auto isNear = [&](AffineExpr result) { return ranges.of(result, lower).least >= -kFarIndex; };
  Span<AffineExpr> results = lower.map.results();
  auto near = std::ranges::find_if(results, isNear);
  return near == results.end() ? 0 : near - results.begin();
}

/// Returns the origins of a tile.
AppliedMap applyTile(Band band, const TilePlan& plan) {
  std::ranges::for_each(plan.reductions, allowRegrouping);
  applyEarlyBounds(band.front(), plan.guard);
  std::vector<Value*> indices = indicesOf(band);
  MapBuilder maps(band.front()->context());
  std::vector<AffineExpr> spans = mapToVector(plan.loops, [&](const TiledLoop& loop) {
    if (!loop.size.value) return maps.constant(loop.tiles.step);
    Builder builder = Builder::before(*band.front());
    Value* size = createMax(builder, maps.build({maps.symbol(loop.size.value), maps.constant(1)}));
    AffineExpr largest = maps.constant(kLongestIndexDistance / loop.own.step);
    size = createMin(builder, maps.build({maps.symbol(size), largest}));
    size->deriveName(loop.own.index, "size");
    return maps.symbol(size) * loop.own.step;
  });
  std::vector<AffineExpr> origins;
  std::vector<AffineForOp> nest;
  for (size_t depth = 0; depth < band.size(); ++depth) {
    const TiledLoop& loop = plan.loops[depth];
    std::vector<AffineExpr> lowers = addReplacing(maps, loop.tiles.lower, indices, origins);
    std::vector<AffineExpr> uppers = addReplacing(maps, loop.tiles.upper, indices, origins);
    AffineExpr start = lowers[loop.size.value ? nearestResultOf(loop.tiles.lower) : 0];
    if (loop.size.value) {
      lowers = {maps.constant(0)};
      for (AffineExpr& upper : uppers) upper = ceilDiv(upper - start, spans[depth]);
    }
    AffineForOp tiles = encloseInLoop(band.front(), maps.build(lowers), maps.build(uppers),
                                      loop.size.value ? 1 : loop.tiles.step);
    tiles->setLoc(band[depth].loc());
    static_cast<BlockArgument*>(tiles.inductionVariable())->setLoc(loop.own.index->loc());
    tiles.inductionVariable()->deriveName(loop.own.index, "tile");
    AffineExpr tile = maps.dim(tiles.inductionVariable());
    origins.push_back(loop.size.value ? start + tile * spans[depth] : tile);
    narrowToTile(band[depth], loop, maps, origins.back(), spans[depth]);
    nest.push_back(tiles);
  }
  append(nest, band);
  if (!std::ranges::all_of(plan.loops, &TiledLoop::hasPlainBounds))
    std::ranges::for_each(nest, simplifyBounds);
  return maps.build(origins);
}

std::optional<Refusal> tileBand(Band band, Span<MixedIndex> sizes, PassContext& context,
                                bool separate, bool wantsAdvice, const Budget& budget) {
  OrRefusal<TilePlan> plan = planOrPrivatize(
      *band.back(), context, [&] { return planTile(band, sizes, context, wantsAdvice, budget); });
  if (!plan) return plan.failure();
  if (context.remarks.wantsAll())
    context.remarks.done(band.front().loc(), "tiled {} by {}", labelsOf(band),
                         wordsOfTileSizes(sizes));
  auto rewrite = [&] {
    AppliedMap origins = applyTile(band, *plan);
    if (separate)
      if (std::optional<Refusal> refusal = separateFullTiles(band, plan->loops, origins))
        context.remarks.refused("separate full tiles", *refusal);
  };
  commit(*band.front(), context, [&] {
    keepBoundsInRange(*band.front(), rewrite, &context.memory().callGraph(), plan->guard.untested);
  });
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<AffineForOp>> getTileableBands(Region& region) {
  std::vector<std::vector<AffineForOp>> bands;
  for (Block& block : region.blocks())
    for (Operation& op : block.ops())
      for (AffineForOp loop : gatherOutermostLoops(op))
        bands.push_back(getPerfectlyNestedLoops(loop));
  return bands;
}

std::optional<Refusal> tilePerfectlyNested(Band band, Span<MixedIndex> sizes, PassContext& context,
                                           bool separate) {
  if (band.empty() || sizes.size() != band.size())
    return unsupported(band.empty() ? Location() : band.front().loc(), "got {} for {}",
                       counted(std::ssize(sizes), "tile size"), counted(std::ssize(band), "loop"));
  return tileBand(band, sizes, context, separate, /*wantsAdvice=*/true, Budget());
}

void tileLongestPart(Band band, Span<MixedIndex> sizes, PassContext& context, bool separate) {
  std::optional<Refusal> reason;
  size_t length = std::min<size_t>({band.size(), sizes.size(), Domain::kDeepestNest});
  Budget budget;
  for (; length > 0; --length) {
    budget.topUp();
    std::optional<Refusal> refusal =
        tileBand(band.takeFront(length), sizes.takeFront(length), context, separate,
                 !reason && context.remarks.wantsRefusal(), budget);
    if (!refusal) break;
    if (!reason) reason = std::move(refusal);
  }
  if (!reason) return;
  if (length > 0)
    reason = std::move(*reason).note(band.front().loc(), "so only {} got tiles",
                                     labelsOf(band.takeFront(length)));
  context.remarks.refused("tile", *reason);
}

}  // namespace minir
