#include "ir/dialects/all.h"

#include "ir/interfaces/accesses.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"
#include "ir/interfaces/structured.h"
#include "ir/op_registry.h"

namespace minir {

void registerBuiltinOps(OpRegistry& registry) {
  registry.declare<AffineAccess>();
  registry.declare<Allocation>();
  registry.declare<Branch>();
  registry.declare<CallLike>();
  registry.declare<Combiner>();
  registry.declare<FunctionLike>();
  registry.declare<GlobalReference>();
  registry.declare<IndexedAccess>();
  registry.declare<LoopLike>();
  registry.declare<MayTrap>();
  registry.declare<MemoryEffects>();
  registry.declare<RegionBranch>();
  registry.declare<Reshape>();
  registry.declare<ScalarOp>();
  registry.declare<SizedResult>();
  registry.declare<Sliced>();
  registry.declare<Structured>();
  registry.declare<ViewLike>();

  registerBuiltinDialect(registry);
  registerFuncDialect(registry);
  registerArithDialect(registry);
  registerMathDialect(registry);
  registerCfDialect(registry);
  registerScfDialect(registry);
  registerAffineDialect(registry);
  registerShapedDialects(registry);
}

}  // namespace minir
