// Reversal: a loop runs backward. An affine loop only counts up, so its variable is mirrored.
//
//   affine.for %i = 2 to 8 {            affine.for %i = 2 to 8 {
//     func.call @visit(%i)        =>      func.call @visit(9 - %i)
//
// Any dependence that the loop carries would be reversed, so there must be none but reductions.
#pragma once

#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

std::optional<Refusal> reverseLoop(AffineForOp loop, PassContext& context);

}  // namespace minir
