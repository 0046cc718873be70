// Cutting the range of a loop in two, which is called index-set splitting. Peeling is the same,
// with the cut a few iterations from one end.
//
//                                  affine.for %i = 0 to min(%n, 16) { ... }
//   affine.for %i = 0 to %n   =>   affine.for %i_2 = 16 to %n { ... }
//
// Iterations keep their order, so it is always legal.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// The second loop gets the iterations from `at` on, which is a number, a symbol or a dimension.
std::optional<Refusal> splitLoop(AffineForOp loop, MixedIndex at, PassContext& context);

enum class LoopEnd { First, Last };

/// Peeled iterations that certainly run are left as straight code.
std::optional<Refusal> peelLoop(AffineForOp loop, LoopEnd end, int64_t count, PassContext& context);

struct PeelOptions {
  /// Peel the first iteration, and not the last, partial one.
  bool front = false;
  /// Leave the loops in a partial iteration as they are.
  bool skipPartial = true;
};

/// `--scf-for-loop-peeling`, in peel_scf.cpp.
void peelScfLoops(Operation& root, const PeelOptions& options, PassContext& context);

}  // namespace minir
