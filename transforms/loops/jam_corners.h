// Jamming an inner loop whose bounds move with the outer one. The copies share the part of its
// range that all of them have, and each runs the rest, its corner, by itself:
//
//   affine.for %i = 0 to 8 {             affine.for %i = 0 to 8 step 2 {
//     affine.for %j = 0 to %i {    =>      affine.for %j = 0 to %i {
//       func.call @visit(%i, %j)             func.call @visit(%i, %j)
//                                            func.call @visit(%i + 1, %j)
//                                          }
//                                          func.call @visit(%i + 1, %i)         the corner
//
// A lower bound that moves leaves a corner before the shared loop, an upper bound one after it.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/containers/function_ref.h"
#include "ir/dialects/affine.h"
#include "transforms/support/constant_pool.h"

namespace minir {

/// The range that all copies share, as far as it moves. In these maps of one result, the outer
/// loop's variable stands for its value in the first copy.
struct SharedRange {
  std::optional<AppliedMap> start, end;
};

/// Nothing unless `inner` steps by 1, and each of its bounds has at most one result that moves,
/// which is linear in the variable of `outer`. `varies` says which values differ between the
/// copies.
std::optional<SharedRange> findSharedRange(AffineForOp inner, AffineForOp outer, int64_t factor,
                                           FunctionRef<bool(Value*)> varies);

/// Cuts `inner` to the shared range, and puts its corners beside it. In the new bounds, `first`
/// stands for `index` in the first copy, so that they stay the same when `index` is replaced.
void splitOffCorners(AffineForOp inner, const SharedRange& range, Value* index, Value* first);
/// Once the copies are made: puts `index` back for `first`, and tidies the loops that used it.
void finishCorners(AffineForOp outer, Value* first, ConstantPool& constants);

}  // namespace minir
