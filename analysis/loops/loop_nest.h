// Finding loops, and nests of them.
//
//   affine.for %i {          depth 0   %i and %j are perfectly nested: nothing stands between them.
//     affine.for %j {        depth 1   %j and %k are not.
//       affine.store ...
//       affine.for %k { }    depth 2   innermost
#pragma once

#include <vector>

#include "ir/dialects/affine.h"
#include "ir/dialects/scf.h"

namespace minir {

/// The affine loops under `root`, by how many of them lie around each; in the order of the text.
std::vector<std::vector<AffineForOp>> gatherLoops(Operation& root);
/// Those that have none around them, and those that have none inside.
std::vector<AffineForOp> gatherOutermostLoops(Operation& root);
std::vector<AffineForOp> gatherInnermostLoops(Operation& root);

/// Whether the loops are of one kind, and `inner` is all there is in `outer`, terminator apart.
/// Carried values are not looked at.
bool isWholeBodyOf(const Operation& inner, const Operation& outer);
/// `outermost`, then each loop that is the whole body of the one before.
std::vector<AffineForOp> getPerfectlyNestedLoops(AffineForOp outermost);
std::vector<ForOp> getPerfectlyNestedLoops(ForOp outermost);
bool isPerfectlyNested(Span<AffineForOp> loops);
bool isPerfectlyNested(Span<ForOp> loops);

}  // namespace minir
