#include "tools/passes/all.h"

#include "analysis/bounds/bounds_system.h"
#include "analysis/execution/executable.h"
#include "ir/dialects/all.h"
#include "tools/command.h"
#include "tools/passes/call_passes.h"
#include "tools/passes/deallocation_passes.h"
#include "tools/passes/linalg_passes.h"
#include "tools/passes/schedule_passes.h"
#include "tools/passes/splitting_passes.h"
#include "tools/passes/vector_passes.h"
#include "transforms/bufferize/buffer_rewrite.h"

namespace minir {

Registry builtinRegistry() {
  Registry registry;
  registerBuiltinOps(registry.ops);
  registerExecutionModels(registry.ops);
  registerBufferization(registry.ops);
  registerValueBounds(registry.ops);

  registerCleanupPasses(registry);
  registerLinalgPasses(registry);
  registerCallPasses(registry);
  registerLoopPasses(registry);
  registerSplittingPasses(registry);
  registerLocalityPasses(registry);
  registerBufferizePasses(registry);
  registerBufferPasses(registry);
  registerVectorPasses(registry);
  registerSchedulePasses(registry);
  registerTopics(registry);
  registerDeallocationPasses(registry);
  for (const OpKind& kind : registry.ops.kinds()) registry.ops.allowThreads(kind.name);
  return registry;
}

void addFunctionPasses(Registry& registry, Span<Pass> passes) {
  for (const Pass& pass : passes) registry.passes.emplace_back(pass).staysInFunctions = true;
}

Pass plainPass(std::string_view name, std::string_view summary,
               void (*run)(Operation&, PassContext&)) {
  return {name, summary, {}, [run](Operation& root, const OptionValues&, PassContext& context) {
            run(root, context);
          }};
}

}  // namespace minir
