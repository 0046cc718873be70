// The steps that are worth trying on a loop, written out with small sizes and with its neighbours.
//
//   affine.for %i {               tile %j 4      permute %j,%i      skew %j %i 1
//     affine.for %j { }     =>    fuse %j %k     reverse %j         ...
//     affine.for %k { }
#pragma once

#include <string>
#include <vector>

#include "tools/registry.h"

namespace minir {

/// The first induction variable, by which steps name a loop. Null if `op` has none.
Value* indexOfCountedLoop(Operation& op);

/// Whether they are legal is not looked at. Their names are those by which `scope` knows the loops.
std::vector<std::string> stepsForLoop(const Registry& registry, Operation& scope, Operation& loop);

}  // namespace minir
