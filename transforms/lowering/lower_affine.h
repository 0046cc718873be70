// `--lower-affine`: replaces the affine ops by those of `scf`, `memref` and `arith`.
//
//   affine.for %i = 0 to min(%n, 8) {        %end = arith.minsi %n, %c8
//     affine.load %A[%i + 1]           =>    scf.for %i = %c0 to %end step %c1 {
//   }                                          %next = arith.addi %i, %c1
//                                              memref.load %A[%next]
//                                            }
//
// A nest is lowered whole or not at all, since an affine op cannot use the index of an `scf.for`.
#pragma once

#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

/// Lowers the ops nested in `root`, which is a function or holds functions.
void lowerAffine(Operation& root, Remarks& remarks);

}  // namespace minir
