// Raising: loops, conditions and accesses become affine ops, wherever that keeps their meaning.
//
//   scf.for %i = %c0 to %n step %c1 {            affine.for %i = 0 to %n {
//     %next = arith.addi %i, %c1           =>      affine.load %A[%i + 1]
//     memref.load %A[%next]
//
// Any counted loop with a constant step can be raised, a user's own too. Its variable stays the
// same `Value` if it is an `index`. What cannot be raised stays, inside or around what can.
#pragma once

#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Raises `loop`, all that can be raised in it, and those loops around it whose variables it uses.
/// With `explains`, each op in it that stays gets a remark. Returns the loop, or its replacement.
OrRefusal<AffineForOp> raiseLoop(Operation& loop, PassContext& context, bool explains = false);

/// `--raise-scf-to-affine`: all loops, and the conditions and accesses in loops.
void raiseScfToAffine(Operation& root, PassContext& context);
/// `--affine-raise-from-memref`: only loads and stores, wherever they are.
void raiseAccesses(Operation& root, PassContext& context);

/// If `root` has no affine loop, but ops that could be raised or lowered to one, the reason why a
/// pass on affine loops does nothing.
std::optional<Refusal> checkHasAffineLoops(Operation& root);

}  // namespace minir
