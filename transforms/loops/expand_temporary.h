// Expanding a temporary: it gets a leading dimension, with one copy for each iteration.
//
//   affine.for %i = 0 to 64 step 8 {              %t_private = memref.alloc() : memref<8xf32>
//     affine.for %j = %i to %i + 8 {      =>      affine.for %i = 0 to 64 step 8 {
//       store %t[]                                  affine.for %j = %i to %i + 8 {
//                                                     store %t_private[%j - %i]
//
// The number of copies needs a known bound, since a loop may make far more trips than memory has
// room for. scalar_expansion.h does the same for a value that is in no buffer.
#pragma once

#include "ir/dialects/affine.h"
#include "transforms/pass_context.h"
#include "transforms/support/new_work.h"

namespace minir {

struct ExpansionPlan {
  Value* buffer = nullptr;
  AffineForOp loop;
  /// The old type with a leading dimension, or a single row for a scalar. If that is dynamic, its
  /// size is the trip count.
  MemRefType type;
  /// The index that the first copy stands for.
  AppliedMap origin;
  /// The loop, or one around it, before which the new buffer is allocated.
  Operation* nest = nullptr;
  NewWork newWork;
};

/// `buffer` is a temporary of the loop, or is allocated inside it. Plans for different buffers do
/// not disturb each other.
OrRefusal<ExpansionPlan> planExpansion(Value* buffer, Operation& loop, PassContext& context);
void commitExpansion(const ExpansionPlan& plan, PassContext& context);

}  // namespace minir
