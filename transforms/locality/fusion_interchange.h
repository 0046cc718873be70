// Interchanging the loops of the destination, where that is what fusion takes. A loop that goes
// over the same elements again and again leaves no place for the source inside it:
//
//   affine.for %p = 0 to 8 { store %T[%p] }           affine.for %i = 0 to 8 {
//   affine.for %r = 0 to 5 {                     =>     store %T[%i]
//     affine.for %i = 0 to 8 { update %T[%i] }          affine.for %r = 0 to 5 { update %T[%i] }
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/dependence/computation_slice.h"
#include "transforms/pass_context.h"

namespace minir {

/// Whether the element that `access` touches may change with the variable of its loop at `depth`.
bool variesWithLoop(const Access& access, unsigned depth);

/// The new position of each perfectly nested loop of `destination`: those that choose the elements
/// which `links` are about go first. Empty if that changes nothing, or is not known to be legal.
std::vector<int64_t> chooseInterchange(AffineForOp destination, Span<AccessLink> links,
                                       PassContext& context, const Budget& budget);
/// The ops stay where they are, and trade roles. With `isUndone`, they trade them back.
void applyInterchange(AffineForOp destination, Span<int64_t> positions, bool isUndone = false);

}  // namespace minir
