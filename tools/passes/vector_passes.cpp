#include "tools/passes/vector_passes.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/passes/all.h"
#include "transforms/bufferize/vector_rewrites.h"
#include "transforms/loops/vectorize.h"
#include "transforms/lowering/lower_forall.h"

namespace minir {
namespace {

void runSuperVectorizePass(Operation& root, const OptionValues& given, PassContext& context) {
  SuperVectorizeOptions options{.sizes = given.integers("virtual-vector-size"),
                                .vectorizeReductions = given.flag("vectorize-reductions")};
  if (options.sizes.empty())
    throw UsageError("--affine-super-vectorize needs a `virtual-vector-size`, such as 8");
  std::vector<int64_t> dims = given.integers("test-fastest-varying");
  if (!dims.empty()) options.fastestVarying = dims.back();
  vectorizeLoops(root, options, context);
}

std::optional<Refusal> runVectorizeStep(StepArguments& arguments, PassContext& context) {
  auto loop = arguments.loop<AffineForOp>();
  VectorizeOptions options{.lanes = arguments.integer("number of lanes", 1, kMostLanes)};
  options.isMasked = arguments.accept("masked");
  options.isOrdered = arguments.accept("ordered");
  ConstantPool constants;
  return vectorizeLoop(loop, options, constants, context);
}

}  // namespace

void registerVectorPasses(Registry& registry) {
  registerVectorBufferization(registry.ops);
  registry.passes.push_back(
      {"affine-super-vectorize",
       "vectorize the innermost loop of each nest that runs along memory",
       {integerListOption("virtual-vector-size",
                          "the lanes of a vector; sizes before the last jam the loops around it", 1,
                          kMostLanes),
        integerListOption(
            "test-fastest-varying",
            "its last entry is the dimension for the lanes, with 0 for the innermost"),
        flagOption("vectorize-reductions", "take loops that carry reductions too")},
       runSuperVectorizePass});
  registry.steps.push_back({"vectorize", "%i LANES [masked|ordered]",
                            "run that many iterations at once, on vectors", runVectorizeStep});
  registry.passes.push_back(plainPass(
      "scf-forall-to-for", "turn each scf.forall into a nest of scf.for", lowerForallsToFor));
  registry.passes.push_back(plainPass("scf-forall-to-parallel",
                                      "turn each scf.forall on buffers into an scf.parallel",
                                      lowerForallsToParallel));
}

}  // namespace minir
