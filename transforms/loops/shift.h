// Shifting: each op of a loop's body is delayed by some iterations. It is the core of software
// pipelining. With the shifts 0 and 1:
//
//   affine.for %i = 0 to 8 {        func.call @fetch(0)                prologue
//     func.call @fetch(%i)          affine.for %i = 1 to 8 {
//     func.call @use(%i)       =>     func.call @fetch(%i)
//   }                                 func.call @use(%i - 1)
//                                   }
//                                   func.call @use(7)                  epilogue
//
// Ops that meet in one new iteration keep the order of the text. The trip count need not be known.
// An op and the users of its results need the same shift, and the loop may carry no values.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// `shifts` has an entry, not negative, for each op of the body but the terminator. The loop and
/// its ops are replaced. A new loop of one trip becomes its body; with `unrollPrologueEpilogue`, so
/// does any prologue or epilogue of constant length. `context.force` skips the test of memory
/// dependences.
std::optional<Refusal> affineForOpBodySkew(AffineForOp loop, Span<int64_t> shifts,
                                           PassContext& context,
                                           bool unrollPrologueEpilogue = false);

}  // namespace minir
