#include "tools/passes/deallocation_passes.h"

#include <algorithm>

#include "tools/passes/all.h"
#include "transforms/deallocation/deallocation.h"
#include "transforms/deallocation/lifetimes.h"

namespace minir {
namespace {

void runOutParamsPass(Operation& root, const OptionValues& given, PassContext& context) {
  convertResultsToOutParams(root,
                            {.modifyPublicFunctions = given.flag("modify-public-functions"),
                             .hoistStaticAllocs = given.flag("hoist-static-allocs"),
                             .hoistDynamicAllocs = given.flag("hoist-dynamic-allocs"),
                             .addResultAttribute = given.flag("add-result-attr")},
                            context);
}

void pointOutUnfreedBuffers(Operation& module, PassContext& context) {
  if (Value* buffer = findUnfreedBuffer(module, context.memory()))
    context.remarks.add(
        {Severity::Remark, buffer->loc(),
         "this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs"});
}

}  // namespace

void registerDeallocationPasses(Registry& registry) {
  std::ranges::find(registry.passes, "one-shot-bufferize", &Pass::name)->finish =
      pointOutUnfreedBuffers;
  registry.passes.push_back(
      {"buffer-deallocation-pipeline",
       "free each heap buffer once, after its last use",
       {flagOption("private-function-dynamic-ownership",
                   "accepted; callers work out what they own, and nothing is cloned")},
       [](Operation& root, const OptionValues&, PassContext& context) {
         deallocateBuffers(root, context);
       }});
  registry.passes.push_back(plainPass("optimize-allocation-liveness",
                                      "move each dealloc up to the last use of its buffer",
                                      optimizeAllocationLiveness));
  registry.passes.push_back(
      {"buffer-results-to-out-params",
       "have callers allocate the new buffers that functions return",
       {flagOption("modify-public-functions", "change the signatures of public functions too"),
        flagOption("hoist-static-allocs",
                   "write straight to the new argument, if the shape is static"),
        flagOption("hoist-dynamic-allocs", "the same if arguments give the dynamic sizes"),
        flagOption("add-result-attr", "mark each new argument `bufferize.result`")},
       runOutParamsPass});
}

}  // namespace minir
