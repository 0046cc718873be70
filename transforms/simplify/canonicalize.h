// `--canonicalize`: the worklist driver, with the patterns that make other passes' output read
// well.
#pragma once

#include "transforms/simplify/rewrite_driver.h"

namespace minir {

/// All of the following, and a few for `arith`. Add your own, and call `applyPatternsGreedily`.
PatternSet canonicalizationPatterns();

void addControlFlowPatterns(PatternSet& patterns);
void addShapePatterns(PatternSet& patterns);
void addAffinePatterns(PatternSet& patterns);

/// `--affine-simplify-structures`: simplifies the maps and sets of the affine ops, and nothing
/// else.
void simplifyAffineStructures(Operation& root);

}  // namespace minir
