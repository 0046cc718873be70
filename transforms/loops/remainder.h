// Running a loop in groups of iterations: a main loop with one trip for each whole group, and a
// remainder. Unrolling and unroll-and-jam both do this, and differ in how they copy the body.
//
//                                 affine.for %i = 0 to (%n floordiv 4) * 4 step 4 { ... }
//   affine.for %i = 0 to %n  =>   affine.for %i = max(0, (%n floordiv 4) * 4) to %n { ... }
//
// The `max` keeps the remainder from running when %n is negative.
//
// A lower bound that is a `max` of loop variables cannot be computed with. Then the groups are
// counted from its first result, and a prologue runs up to the first whole group.
//
// The bounds of an `scf.for` may wrap around, so its trip count is worked out in unsigned
// arithmetic, in which the distance between any two bounds fits. The new step may not: from -100 to
// 100 in steps of 4 * 50 is too much for `i8`. Wherever that could happen, the main loop counts
// groups from 0 and computes the index from that.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/containers/function_ref.h"
#include "transforms/loops/any_for.h"
#include "transforms/support/constant_pool.h"

namespace minir {

class LinearExpr;
struct Domain;

/// Throws `Error` if so many copies of the body would pass the context's limit on new ops.
void checkRoomForCopies(AnyForOp loop, int64_t copies);
/// The same, and why the loop cannot run in groups of `factor`, if it cannot.
std::optional<Refusal> checkGroups(AnyForOp loop, int64_t factor);

/// Whether the groups are counted from the first result of the lower bound, and not from the start.
bool hasPrologue(AffineForOp loop, int64_t factor);

/// The first index of the group that an iteration is in, over a domain whose outermost loop this
/// is. The domain loses the prologue and the remainder, which still run first and last.
LinearExpr firstOfGroup(AffineForOp loop, int64_t factor, Domain& domain);

struct GroupingOptions {
  /// Is called once the trip count is a multiple of the factor, with the step still the old one. It
  /// makes the body do a whole group, and returns the loop or the one that replaced it.
  FunctionRef<AnyForOp()> repeatBody;
  /// Whether that gives inner loops new bounds.
  bool changesInnerBounds = false;
  /// Whether to unroll a remainder fully where its length is constant.
  bool unrollRemainder = false;
};

/// Any of the new loops that has one trip becomes its body.
void runInGroups(AnyForOp loop, int64_t factor, ConstantPool& constants,
                 const GroupingOptions& options);

}  // namespace minir
