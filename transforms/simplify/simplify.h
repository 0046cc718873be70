// The clean-up passes, which make the output of the others read well.
//
//   applyPatternsGreedily(function, canonicalizationPatterns());
//   eliminateCommonSubExpressions(function);
#pragma once

#include <cstdint>

#include "transforms/pass_context.h"
#include "transforms/simplify/rewrite_driver.h"

namespace minir {

/// The patterns of `--canonicalize`. Add your own, and call `applyPatternsGreedily`.
PatternSet canonicalizationPatterns();

/// `--affine-simplify-structures`: simplifies only the maps and sets of the affine ops.
void simplifyAffineStructures(Operation& root);

/// `--cse`: works on the ops nested in `root`, and returns how many it replaced by others.
int64_t eliminateCommonSubExpressions(Operation& root);

/// Moves the pure, invariant ops out of a `LoopLike` op. Returns how many there were.
int64_t moveLoopInvariantCode(Operation& loop, Remarks& remarks);
/// `--loop-invariant-code-motion`: the same for all loops nested in `root`, inner ones first.
void moveAllLoopInvariantCode(Operation& root, Remarks& remarks);

}  // namespace minir
