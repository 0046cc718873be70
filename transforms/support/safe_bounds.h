// Keeping new loop bounds from overflowing. Front ends write the largest index for "no limit", and
// an empty loop may have any bounds at all. The old program only compares those, but a transform
// computes with them. Every transform that does so applies its plan through one of two functions:
//
//   commit(*loop, context, [&] { keepBoundsInRange(*loop, [&] { applySkew(plan); }); });
//
// Most bounds need nothing, as interval analysis shows (index_range.h). For the others, a symbol
// that may be far from 0 is clamped, since a limit of 2^56 is as good as none:
//
//                                                  %limit_near = affine.min (%limit, 2^56)
//   affine.for %j = 0 to min(%limit, 6)     =>     affine.for %j = %i to min(%limit_near + %i, ...)
//
// That is wrong if the loop's own variable may be far, as from %lo to %hi. Then an `affine.if`
// tests the symbols, and runs a copy of the old loop if they are (old_version.h).
#pragma once

#include <cstdint>

#include "analysis/loops/index_range.h"
#include "analysis/memory/call_graph.h"
#include "ir/containers/function_ref.h"
#include "ir/dialects/affine.h"

namespace minir {

/// Calls `rewrite`, which changes `loop` or puts other ops in its place, and then sees to it that
/// no bound or condition in those overflows. The loops that `loop` is perfectly nested in stay so.
/// That may take a look at all calls in the module. A pass gives its `calls`, to do so only once.
/// A bound that stays as it was is trusted, except from the loop `early` inward: those may come to
/// be evaluated where they were not (early_bounds.h).
void keepBoundsInRange(Operation& loop, FunctionRef<void()> rewrite, CallGraph* calls = nullptr,
                       Operation* early = nullptr);

/// The same, with a plainer result, for a rewrite that reads the loop's bounds anew and computes
/// only its trip count and indices between them, as unrolling, peeling and reversing do.
void keepTripCountInRange(AffineForOp loop, FunctionRef<void()> rewrite);

// The parts of those, for transforms of several nests.

/// `symbol`, brought to within `kFarIndex` of 0 on the sides where `range` goes beyond that.
Value* createClamp(Builder builder, Value* symbol, IndexRange range);
/// Whether the nest does the same if each symbol of its bounds and conditions is clamped.
bool canClampBounds(Operation& nest);
/// Clamps the symbols that may make a bound or condition in `nest` overflow. Allowed if
/// `canClampBounds` held of all nests that it was made from.
void clampFarSymbols(Operation& nest);
/// Whether the distance between the bounds, or their end rounded up to a step, may overflow.
bool mayTripCountOverflow(AffineForOp loop);
/// Makes each bound one result, the upper not below the lower, with ops before `place`.
/// Returns false, and does nothing, unless all operands of the bounds are symbols known there.
bool settleUpperBound(AffineForOp loop, Operation& place);
/// Drops the results that stand for "no limit" from a minimum or maximum.
void dropFarLimits(AppliedMap& lower, AppliedMap& upper, int64_t step);

}  // namespace minir
