// The models of the vector transfers on tensors, and of `scf.forall`.
#pragma once

namespace minir {

class OpRegistry;

void attachVectorModels(OpRegistry& registry);
void attachForallModels(OpRegistry& registry);

}  // namespace minir
