#include "tools/passes/vector_passes.h"

#include "tools/passes/all.h"
#include "transforms/bufferize/vector_rewrites.h"
#include "transforms/lowering/lower_forall.h"

namespace minir {

void registerVectorPasses(Registry& registry) {
  registerVectorBufferization(registry.ops);
  registry.passes.push_back(plainPass(
      "scf-forall-to-for", "turn each scf.forall into a nest of scf.for", lowerForallsToFor));
  registry.passes.push_back(plainPass("scf-forall-to-parallel",
                                      "turn each scf.forall on buffers into an scf.parallel",
                                      lowerForallsToParallel));
}

}  // namespace minir
