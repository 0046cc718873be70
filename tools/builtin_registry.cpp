#include "analysis/bounds/bounds_system.h"
#include "analysis/execution/executable.h"
#include "ir/dialects/all.h"
#include "tools/passes/all.h"
#include "tools/registry.h"
#include "transforms/bufferize/buffer_rewrite.h"

namespace minir {

Registry builtinRegistry() {
  Registry registry;
  registerBuiltinOps(registry.ops);
  registerExecutionModels(registry.ops);
  registerBufferization(registry.ops);
  registerValueBounds(registry.ops);
  registerCleanupPasses(registry);
  registerBufferizePasses(registry);
  registerCopyPasses(registry);
  registerBufferPasses(registry);
  registerUnrollPasses(registry);
  registerLoopPasses(registry);
  registerFusionPasses(registry);
  return registry;
}

}  // namespace minir
