// The two questions of fusion that do not depend on the slice: may the first nest move down to the
// second, and may its iterations run more than once?
//
//   affine.for { load %A; store %T }                 affine.for { load %A; store %T; load %T }
//   memref.dealloc %A                        =>      memref.dealloc %A
//   affine.for { load %T }
//
// An op in between that has to follow the first nest moves below the fused one, with the ops that
// have to follow it. That fails if the second nest is one of those.
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "transforms/locality/fusion_target.h"

namespace minir {

/// Whether neither their buffers nor the cheap tests tell the two apart.
bool mayMeet(MemoryModel& memory, const Access& a, const Access& b, const Budget& budget);

// Below, `dependences` are those of `source`, and their budget pays.

/// The ops between the nests that must follow `source`, in order.
OrRefusal<std::vector<Operation*>> findFollowers(MemoryModel& memory, Operation& source,
                                                 const Dependences& dependences,
                                                 const FusionTarget& target);

/// For a source that stays where it is: does an op between the nests write what it touches?
std::optional<Refusal> checkNotOverwritten(MemoryModel& memory, Operation& source,
                                           const Dependences& dependences, Operation& destination);

/// Whether `read` always gets what a store of its own nest has just written.
bool followsOwnStore(const Access& read, const Dependences& dependences);

/// Do the iterations of `source` give the same results in any order, however often each runs?
std::optional<Refusal> checkRepeatable(AffineForOp source, const Dependences& dependences);

}  // namespace minir
