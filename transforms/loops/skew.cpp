// Skewing: an inner loop counts from further on in each iteration of an outer one.
//
//   affine.for %i = 0 to 8 {            affine.for %i = 0 to 8 {
//     affine.for %j = 0 to 8 {    =>      affine.for %j = %i to %i + 8 {
//       func.call @visit(%i, %j)            func.call @visit(%i, %j - %i)
//
// Iterations keep their order, so it is always legal. What changes is the distance of dependences:
// (1, -1) becomes (1, 0). Once none has a negative part, the nest can be tiled and permuted.
#include "analysis/loops/index_range.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {

std::optional<Refusal> skewLoop(AffineForOp loop, Value* outer, int64_t factor,
                                PassContext& context) {
  if (!isAffineInductionVariable(outer) || !outer->parentBlock()->ancestorOf(loop.op))
    return unsupported(loop.loc(), "{} is not the variable of an affine loop around {}",
                       outer->label(), loop.inductionVariable()->label());
  constexpr int64_t kLargestFactor = 1 << 20;
  if (factor < -kLargestFactor || factor > kLargestFactor)
    return unsupported(loop.loc(), "the factor {} is too large; the limit is {}", factor,
                       kLargestFactor);
  if (factor == 0) return std::nullopt;
  if (auto refusal = checkFarFromLimits(loop)) return refusal;
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  if (auto refusal = checkMultipleFits(outer, factor, *loop)) return refusal;
  // The bounds that make it far belong to its own loop, which may have more in it than this one.
  Operation& nest =
      IndexRanges(*loop).of(outer).mayBeFar() ? *outer->parentBlock()->parentOp() : *loop;
  if (auto refusal = checkGivesNoSymbol(nest)) return refusal;
  context.remarks.done(loop.loc(), "skewed {} by {} * {}", loop.inductionVariable()->label(),
                       factor, outer->label());
  auto rewrite = [&] {
    LoopBounds bounds = LoopBounds::of(loop);
    redefineIndex(bounds.index, bounds.skew(outer, factor));
    bounds.applyTo(loop);
  };
  commit(nest, [&] { keepBoundsInRange(nest, rewrite, &context.memory().callGraph()); });
  return std::nullopt;
}

}  // namespace minir
