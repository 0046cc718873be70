// Carrying an element: one that a loop updates in memory becomes a value that the loop carries.
//
//                                           %first = affine.load %S[%i]
//   affine.for %k = 0 to 8 {                %last = affine.for %k = 0 to 8 iter_args(%s = %first) {
//     %s = affine.load %S[%i]        =>       %t = arith.addi %s, %a
//     %t = arith.addi %s, %a                  affine.yield %t
//     affine.store %t, %S[%i]               }
//   }                                       affine.store %last, %S[%i]
//
// A sum then counts as a reduction, and lives in a register. Nothing else in the loop may touch the
// element. A loop that may not run is put under an `scf.if`, since the element need not exist.
#pragma once

#include <optional>
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Carries every element that it can, of `onlyBuffer` if that is given, and refuses if there is
/// none. The loop is replaced, and keeps its body.
std::optional<Refusal> carryElements(AffineForOp loop, PassContext& context,
                                     Value* onlyBuffer = nullptr);
/// The same for each loop under `root` that updates an element, inner loops first. Returns the
/// functions in which it carried any; `root`, for a loop that is in none under it.
std::vector<Operation*> carryAllElements(Operation& root, PassContext& context);

}  // namespace minir
