// The bufferization of vector transfers on tensors, and of `scf.forall`.
#pragma once

namespace minir {

class OpRegistry;

/// Attaches both their models and their rewrites. Call it after `registerBufferization`.
void registerVectorBufferization(OpRegistry& registry);

}  // namespace minir
