#include "ir/dialects/all.h"

#include "ir/dialects/affine_index.h"
#include "ir/dialects/arith_extended.h"
#include "ir/dialects/definitions.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/prefetch.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/dialects/ub.h"
#include "ir/dialects/vector.h"
#include "ir/interfaces/decomposable.h"

namespace minir {
namespace {

template <class... Interfaces>
void declareInterfaces(OpRegistry& registry) {
  (registry.declare<Interfaces>(), ...);
}

}  // namespace

void registerBuiltinOps(OpRegistry& registry) {
  declareInterfaces<AffineAccess, Allocation, Branch, CallLike, Combiner, Decomposable,
                    FunctionLike, GlobalReference, IndexedAccess, LoopLike, MayTrap, MemoryEffects,
                    RegionBranch, Reshape, ScalarOp, ShapeQuery, SizedResult, Sliced, Structured,
                    ViewLike>(registry);
  for (auto addOps : {registerModuleOps,
                      registerFuncOps,
                      registerConstantOp,
                      registerScalarOps,
                      registerExtendedArithmetic,
                      registerUndefinedValues,
                      registerCfOps,
                      registerScfLoops,
                      registerScfParallel,
                      registerScfBranches,
                      registerAffineControl,
                      registerAffineParallel,
                      registerAffineMemoryOps,
                      registerAffineMapOps,
                      registerAffineIndexOps,
                      registerPrefetchOps,
                      registerAllocationOps,
                      registerGlobalOps,
                      registerAccessOps,
                      registerTransferOps,
                      registerSizeOps,
                      registerShapedCastOps,
                      registerSliceOps,
                      registerReshapeOps,
                      registerMemRefViews,
                      registerMemRefQueries,
                      registerNewTensorOps,
                      registerTensorShapeOps,
                      registerBufferizationOps,
                      registerGenericLinalgOps,
                      registerNamedLinalgOps})
    addOps(registry);
  registerForallOps(registry);
  registerVectorOps(registry);
}

}  // namespace minir
