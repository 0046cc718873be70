// Separating the tiles that lie wholly inside a band from those that its bounds cut. The loops of
// the former have a constant length, so they can be unrolled.
//
//                                                      affine.if (%n - %i_tile - 4 >= 0) {
//   affine.for %i = %i_tile to min(%i_tile + 4, %n)  =>  affine.for %i = %i_tile to %i_tile + 4
//                                                      } else {
//                                                        the loop as it was
#include <algorithm>
#include <vector>

#include "transforms/loops/simplify_bounds.h"
#include "transforms/loops/tile.h"
#include "transforms/support/conditions.h"

namespace minir {
namespace {

/// The expressions that are not negative at a point inside the band, where a tile alone does not
/// see to that.
std::vector<LinearExpr> marginsOfBand(const BandSpace& space, Span<TiledLoop> loops) {
  std::vector<LinearExpr> margins;
  for (Variable index = 0; index < loops.size(); ++index) {
    for (const LinearBound& lower : space.bounds[index].lower)
      if (!loops[index].isAligned) margins.push_back(LinearExpr::of(index) - lower.numerator);
    for (const LinearBound& upper : space.bounds[index].upper)
      if (!loops[index].hasOnlyFullTiles())
        margins.push_back(upper.numerator - LinearExpr::of(index));
  }
  return margins;
}

/// Each margin at the corner of a tile where it is smallest, with the variables standing for the
/// tile's origin. Nothing if one is not linear in them, or if a loop misses the corners.
std::optional<AppliedMap> marginsOfTile(Span<TiledLoop> loops) {
  for (const TiledLoop& loop : loops)
    if (loop.size.value || (!loop.isAligned && loop.own.step > 1)) return std::nullopt;
  BandSpace space(mapToVector(loops, [](const TiledLoop& loop) { return loop.own; }));
  std::vector<LinearExpr> margins = marginsOfBand(space, loops);
  for (LinearExpr& margin : margins)
    for (auto [variable, coefficient] : toVector(margin.terms())) {
      if (variable >= loops.size() && !contains(space.parameters, variable)) return std::nullopt;
      if (variable < loops.size() && coefficient < 0)
        margin.add(loops[variable].tiles.step - loops[variable].own.step, coefficient);
    }
  return space.toMap(margins);
}

}  // namespace

std::optional<Refusal> separateFullTiles(Band points, Span<TiledLoop> loops,
                                         const AppliedMap& origins) {
  if (std::ranges::any_of(loops, &TiledLoop::isShorterThanTile) ||
      std::ranges::all_of(loops, &TiledLoop::hasOnlyFullTiles))
    return std::nullopt;
  AffineForOp full = points.front();
  std::optional<AppliedMap> margins = marginsOfTile(loops);
  if (!margins) return unsupported(full.loc(), "no affine condition says which tiles are full");

  MapBuilder maps(full->context());
  std::vector<AffineExpr> starts = maps.add(origins);
  AppliedMap test = pruneMin(maps.build(addReplacing(maps, *margins, indicesOf(points), starts)));
  Builder builder = Builder::before(*full);
  AffineIfOp choice =
      createIfNonNegative(builder, test, full->results().types(), /*withElse=*/true);
  if (!std::ranges::all_of(loops, &TiledLoop::hasPlainBounds)) dropImpliedConstraints(choice);
  CloneMap map;
  replaceByContainer(*builder.clone(*full, map), *choice, choice.elseBlock());
  replaceByContainer(*full, *choice, choice.thenBlock());
  for (size_t depth = 0; depth < points.size(); ++depth) {
    Value* index = points[depth].inductionVariable();
    map.lookup(index)->deriveName(index, "partial");
    points[depth].setLowerBound(maps.build({starts[depth]}));
    points[depth].setUpperBound(maps.build({starts[depth] + loops[depth].tiles.step}));
  }
  return std::nullopt;
}

}  // namespace minir
