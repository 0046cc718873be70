// A value that a loop carries ties each iteration to the one before. The iterations can still
// change order if it is a reduction by an associative and commutative op. It may pass through inner
// loops:
//
//   affine.for %i = 0 to 8 iter_args(%sum = %zero) {
//     %row = affine.for %j = 0 to 8 iter_args(%partial = %sum) {
//       %next = arith.addi %partial, %x          the combiner of both %partial and %sum
//       affine.yield %next
//     }
//     affine.yield %row
#pragma once

#include <vector>

#include "analysis/reduction.h"
#include "transforms/loops/any_for.h"
#include "transforms/pass_context.h"

namespace minir {

/// The reduction, with a kind and an identity, that the value carried at `position` is. Anything
/// else is refused as a dependence. `context.force` lets floats be regrouped without `fastmath`.
OrRefusal<Reduction> matchReorderable(AffineForOp loop, unsigned position, PassContext& context);
/// The same for all that the loop carries.
OrRefusal<std::vector<Reduction>> matchAllReorderable(AffineForOp loop, PassContext& context);

/// Call this before regrouping: partial results may wrap around where the old ones did not.
void allowRegrouping(const Reduction& reduction);
/// Whether combining a value with itself gives that value, as a minimum or maximum of floats does.
/// A partial result can then start from the loop's own init, which no flag can forbid.
bool isFloatExtremum(const Reduction& reduction);
/// Joins two partial results, with an op like the reduction's own. It has no `nnan` or `ninf`: it
/// also runs after a loop of no trips, whose init those flags say nothing about.
Value* combinePartialResults(Builder& builder, const Reduction& reduction, Value* a, Value* b);

/// Replaces a loop by one that carries more values after its own. The caller yields them.
AffineForOp carryMore(AffineForOp loop, ValueRange moreInits);

/// Whether `outer` does nothing with what it carries but hand it to `inner`, in order, and yield
/// the results of that; so too if neither carries anything.
bool passesCarriedValuesThrough(AnyForOp outer, AnyForOp inner);

}  // namespace minir
