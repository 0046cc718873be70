// The passes and steps for vectors and for `scf.forall`.
#pragma once

namespace minir {

struct Registry;

/// Also attaches the bufferization of those ops.
void registerVectorPasses(Registry& registry);

}  // namespace minir
