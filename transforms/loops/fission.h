// Loop fission, also called distribution: one loop becomes several, each with a part of the body.
//
//   affine.for %j = 0 to 8 {              affine.for %j = 0 to 8 {
//     C[j] *= beta                  =>      C[j] *= beta
//     affine.for %k = 0 to 8 {            }
//       C[j] += A[k] * B[k, j]            affine.for %j_2 = 0 to 8 {
//                                           affine.for %k = 0 to 8 { ... }
//
// Statements on a cycle of dependences stay together, and the loops are ordered so that every other
// dependence goes forward. A scalar that crosses a cut is computed again if it can be, and is
// otherwise expanded: kept in a buffer with an element for each iteration.
#pragma once

#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Where to cut the body.
struct FissionCut {
  enum Kind {
    Everywhere,  ///< Into as many loops as is legal.
    Before,      ///< In two, before `op`.
    Around,      ///< Before and after `op`, so that it is all there is in one of the loops.
  };
  Kind kind = Everywhere;
  Operation* op = nullptr;  ///< An op of the body itself.
};

/// The loop is replaced. The ops of its body that write memory or have regions are moved, not
/// copied, so a caller can find the new loops from them.
std::optional<Refusal> fissionLoop(AffineForOp loop, FissionCut cut, PassContext& context);
/// `--affine-loop-fission`: inner loops go first, so that outer ones can part what those became.
void fissionLoops(Operation& root, PassContext& context);

}  // namespace minir
