// Parallelizing: a loop that carries no dependence becomes an `affine.parallel`.
//
//   %r = affine.for %i = 0 to 8 iter_args(%sum = %x) {     %p = affine.parallel (%i) = (0) to (8)
//     %v = affine.load %A[%i]                                    reduce ("addi") {
//     %next = arith.addi %sum, %v                     =>     %v = affine.load %A[%i]
//     affine.yield %next                                     affine.yield %v
//   }                                                      }
//                                                          %r = arith.addi %x, %p
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// The loop may carry reductions of the kinds and types that `affine.parallel` has.
std::optional<Refusal> affineParallelize(AffineForOp loop, PassContext& context);

struct ParallelizeOptions {
  /// A loop that already has so many `affine.parallel` ops around it is left alone.
  int64_t maxNested = std::numeric_limits<int64_t>::max();
  bool parallelReductions = false;
};

/// `--affine-parallelize`: outer loops go first.
void parallelizeLoops(Operation& root, const ParallelizeOptions& options, PassContext& context);

}  // namespace minir
