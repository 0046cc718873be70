// What a file that defines ops includes, and the function by which each such file adds its ops.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/dialects/op_row.h"
#include "ir/dialects/syntax.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"
#include "ir/interfaces/structured.h"
#include "ir/op_definition.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"
#include "ir/verifier.h"

namespace minir {

void registerModuleOps(OpRegistry& registry);
void registerFuncOps(OpRegistry& registry);
// scalar/
void registerConstantOp(OpRegistry& registry);
void registerScalarOps(OpRegistry& registry);
// control/
void registerCfOps(OpRegistry& registry);
void registerScfLoops(OpRegistry& registry);
void registerScfParallel(OpRegistry& registry);
void registerScfBranches(OpRegistry& registry);
// affine/
void registerAffineControl(OpRegistry& registry);
void registerAffineParallel(OpRegistry& registry);
void registerAffineMemoryOps(OpRegistry& registry);
void registerAffineMapOps(OpRegistry& registry);
// shaped/
void registerAllocationOps(OpRegistry& registry);
void registerGlobalOps(OpRegistry& registry);
void registerAccessOps(OpRegistry& registry);
void registerTransferOps(OpRegistry& registry);
void registerSizeOps(OpRegistry& registry);
void registerShapedCastOps(OpRegistry& registry);
void registerSliceOps(OpRegistry& registry);
void registerReshapeOps(OpRegistry& registry);
void registerNewTensorOps(OpRegistry& registry);
void registerBufferizationOps(OpRegistry& registry);
void registerGenericLinalgOps(OpRegistry& registry);
void registerNamedLinalgOps(OpRegistry& registry);

}  // namespace minir
