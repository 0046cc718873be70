// Lowering: from `linalg` to loops, and from `affine` to `scf`, `memref` and `arith`.
#pragma once

#include <vector>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// Computes each result of a map with `arith` ops. The builder stands before an op.
std::vector<Value*> expandAffineMap(Builder& builder, const AppliedMap& applied);
/// `--lower-affine`: lowers the ops nested in `root`, which is a function or holds functions.
void lowerAffine(Operation& root, Remarks& remarks);

/// `Parallel` is `Scf`, with `scf.parallel` for the loops whose iterations are independent.
enum class LoopDialect { Affine, Scf, Parallel };

/// Replaces a `Structured` op on buffers by loops, and returns those, outermost first.
OrRefusal<std::vector<Operation*>> linalgOpToLoops(Operation& op, LoopDialect dialect);
/// `--convert-linalg-to-affine-loops`, `-to-loops` and `-to-parallel-loops`.
void convertLinalgToLoops(Operation& root, LoopDialect dialect, PassContext& context);

}  // namespace minir
