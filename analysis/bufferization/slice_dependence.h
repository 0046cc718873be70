// A dependence test for slices: can a write reach an element that a read needs?
//
//   scf.for %i = 0 to 12 step 4 iter_args(%acc = %t) {
//     %tile = tensor.extract_slice %t[%i] [4] [1]           reads   %i  <= e < %i + 4
//     ...
//     tensor.insert_slice %new into %acc[%i] [4] [1]        writes  %i' <= e < %i' + 4
//   }
//
// With %i' + 4 <= %i no element e is in both, so no earlier iteration spoils the tile, and the loop
// may run in the buffer of %t. The question goes to the same integer sets as those about memrefs.
#pragma once

#include <optional>
#include <vector>

#include "analysis/bufferization/places.h"
#include "analysis/dependence/affine_system.h"

namespace minir {

/// The elements that one op touches, over all its executions.
class TouchedElements {
 public:
  /// All of `place`; or, with `subscripts`, that one element of it.
  TouchedElements(Operation& op, const Place& place, std::optional<ValueRange> subscripts);

  /// Whether `write` may touch one of these elements in an earlier iteration of `loop`, or in any
  /// other if that is parallel. With no loop: in the same iteration of all loops around both.
  bool mayMeet(const TouchedElements& write, Operation* loop, const Budget& budget) const;

 private:
  AffineSystem system_;
  /// The tensor that the subscripts refer to; null if they could not be worked out.
  Value* whole_ = nullptr;
  std::vector<LinearExpr> element_;
};

/// Whether an offset on the way to `place`, or a subscript, is computed or is an induction
/// variable. If none is, the test above would find nothing that `overlapOf` does not.
bool hasComputedPosition(const Place& place, std::optional<ValueRange> subscripts);

}  // namespace minir
