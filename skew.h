// Skewing: an inner loop counts from further on in each iteration of an outer one.
//
//   affine.for %i = 0 to 8 {            affine.for %i = 0 to 8 {
//     affine.for %j = 0 to 8 {    =>      affine.for %j = %i to %i + 8 {
//       func.call @visit(%i, %j)            func.call @visit(%i, %j - %i)
//
// Iterations keep their order, so it is always legal. What changes is the distance of dependences:
// (1, -1) becomes (1, 0). Once none has a negative part, the nest can be tiled and permuted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "transforms/loops/band.h"

namespace minir {

/// Adds `factor * outer` to the loop's variable. `outer` is that of an affine loop around it.
std::optional<Refusal> skewLoop(AffineForOp loop, Value* outer, int64_t factor,
                                PassContext& context);

/// Help for a step that was refused on `band`, such as "-e 'skew %j %i 1; tile %i,%j 4,4' is
/// legal"; or "". The skews are the smallest, up to 8, with which `dependences` finds the band
/// fully permutable, and `hasNewBounds` accepts the bounds that they give. `step` writes the last
/// step.
std::string adviseSkew(Band band, const Dependences& dependences,
                       FunctionRef<bool(Span<LoopBounds>)> hasNewBounds,
                       FunctionRef<std::string(Span<std::string> names)> step);

}  // namespace minir
