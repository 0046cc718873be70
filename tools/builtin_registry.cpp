#include "ir/dialects/all.h"
#include "tools/passes/all.h"
#include "tools/registry.h"

namespace minir {

Registry builtinRegistry() {
  Registry registry;
  registerBuiltinOps(registry.ops);
  registerUnrollPasses(registry);
  return registry;
}

}  // namespace minir
