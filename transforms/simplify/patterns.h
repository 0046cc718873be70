// The parts of `canonicalizationPatterns`, one for each file of patterns.
#pragma once

#include "transforms/simplify/simplify.h"

namespace minir {

void addAffinePatterns(PatternSet& patterns);
void addControlFlowPatterns(PatternSet& patterns);
void addResultPatterns(PatternSet& patterns);
void addShapePatterns(PatternSet& patterns);
void addTensorPatterns(PatternSet& patterns);

}  // namespace minir
