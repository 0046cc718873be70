#include "ir/dialects/all.h"

#include "ir/interfaces/affine_access.h"
#include "ir/interfaces/allocation.h"
#include "ir/interfaces/branch.h"
#include "ir/interfaces/call_like.h"
#include "ir/interfaces/combiner.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/global_reference.h"
#include "ir/interfaces/indexed_access.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/may_trap.h"
#include "ir/interfaces/memory_effects.h"
#include "ir/interfaces/region_branch.h"
#include "ir/interfaces/reshape.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/sized_result.h"
#include "ir/interfaces/sliced.h"
#include "ir/interfaces/structured.h"
#include "ir/interfaces/view_like.h"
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
