// Privatization: each iteration gets its own copy of a temporary. A buffer that all iterations
// reuse makes them depend on each other, though no value passes from one to the next.
//
//   %t = memref.alloca()            affine.for %i {                  %t_private = memref.alloc()
//   affine.for %i {                   %t_private = memref.alloc()        : memref<8xf32>
//     store %t[]           =>         store %t_private[]        or   affine.for %i {
//     load %t[]                       load %t_private[]                store %t_private[%i]
//   }                                 memref.dealloc %t_private        load %t_private[%i]
//                                   }                                }
//
// The second form is expansion (expand_temporary.h). It takes more memory, but leaves the body as
// it was, so that the loop can be split or vectorized. Both need that each iteration writes what it
// reads.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "ir/dialects/affine.h"
#include "transforms/support/commit.h"
#include "transforms/support/new_work.h"

namespace minir {

/// The step `privatize`, for any counted loop. If the buffer is read after an `affine.for`, the
/// last iteration passes its copy on.
std::optional<Refusal> privatize(Value* buffer, Operation& loop, PassContext& context);

/// The allocations from outside `loop` that each iteration writes before it reads them, and whose
/// contents nothing needs afterwards.
std::vector<Value*> findTemporaries(Operation& loop, PassContext& context);

/// Privatizes those temporaries of `loop` without which `isLegal` fails, if it holds once they are
/// private, and returns whether it did. Analyses that
/// `isLegal` makes anew leave the temporaries out.
bool privatizeIfEnough(Operation& loop, PassContext& context, FunctionRef<bool()> isLegal);

/// As `tryPlan`, for a transform that keeps each iteration of `loop` in one piece. If temporaries
/// are all that stands in its way, they are privatized, so the plan has to be committed.
template <class Planner>
auto planOrPrivatize(Operation& loop, PassContext& context, const Planner& planner) {
  auto plan = tryPlan(context, planner);
  if (plan || plan.failure().kind == RefusalKind::Unsupported ||
      plan.failure().kind == RefusalKind::Unprofitable)
    return plan;
  privatizeIfEnough(loop, context, [&] {
    auto retried = tryPlan(context, planner);
    if (!retried) return false;
    plan = std::move(retried);
    return true;
  });
  return plan;
}

/// For both forms: refuses a use in the loop that a copy cannot take over, and a read that no write
/// covers.
std::optional<Refusal> checkCanBePrivate(Value* buffer, Operation& loop, PassContext& context);

}  // namespace minir
