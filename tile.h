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
#pragma once

#include <optional>
#include <vector>

#include "ir/constants.h"
#include "transforms/loops/band.h"

namespace minir {

/// The longest band from each outermost affine loop in `region`.
std::vector<std::vector<AffineForOp>> getTileableBands(Region& region);

/// `sizes` has a number of iterations for each loop: a positive constant, or a symbol, which counts
/// as 1 if it is less. With `separate`, full tiles get loops of constant length under an
/// `affine.if`, and the others a copy of the band.
std::optional<Refusal> tilePerfectlyNested(Band band, Span<MixedIndex> sizes, PassContext& context,
                                           bool separate = false);

/// Tiles the longest outer part of the band that it can, and says in a remark why not more.
void tileLongestPart(Band band, Span<MixedIndex> sizes, PassContext& context,
                     bool separate = false);

}  // namespace minir
