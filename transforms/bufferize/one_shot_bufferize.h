// One-shot bufferization: replaces tensors by buffers, with a copy only where the analysis asks.
//
//   %u = tensor.insert %x into %t[%i]          %t_copy = memref.alloc()
//   %y = tensor.extract %t[%j]          =>     memref.copy %t, %t_copy
//   return %u, %y                              memref.store %x, %t_copy[%i]
//                                              %y = memref.load %t[%j]
//                                              return %t_copy, %y
//
// The new buffers are freed by another pass: transforms/deallocation. Invalidates every analysis.
#pragma once

#include "analysis/bufferization/one_shot_analysis.h"

namespace minir {

/// Replaces each op on tensors that has no model, but is `Decomposable`, by the ops that it stands
/// for, and orders parallel inserts so as to spare copies. Planning only reads, so this comes
/// first.
void prepareForBufferization(Operation& root);

/// `analyzeOp`, and a check that each op can also be rewritten.
OrError<BufferizationPlan> planBufferization(Operation& root, const BufferizationOptions& options);

void applyBufferization(Operation& root, const BufferizationPlan& plan);

}  // namespace minir
