// Writing out the loop nest that a structured op on buffers stands for.
//
//   linalg.fill ins(%x) outs(%A : memref<4x?xf32>)     =>     %n = memref.dim %A, %c1
//                                                             affine.for %i = 0 to 4 {
//                                                               affine.for %j = 0 to %n {
//                                                                 affine.store %x, %A[%i, %j]
//
// The loops keep the op's own order, and are named `%i`, `%j`, `%k` and so on for later steps.
#pragma once

#include <vector>

#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/constant_pool.h"
#include "transforms/pass_context.h"

namespace minir {

enum class LoopDialect { Affine, Scf };

struct LinalgLoopsPlan {
  Operation* op = nullptr;
  LoopDialect dialect = LoopDialect::Affine;
};

/// `op` is `Structured`.
OrRefusal<LinalgLoopsPlan> planLinalgToLoops(Operation& op, LoopDialect dialect);
/// Returns the new loops, outermost first.
std::vector<Operation*> applyLinalgToLoops(const LinalgLoopsPlan& plan, ConstantPool& constants);

/// `--convert-linalg-to-affine-loops` and `--convert-linalg-to-loops`.
void convertLinalgToLoops(Operation& root, LoopDialect dialect, PassContext& context);

}  // namespace minir
