// What `--fold-memref-alias-ops` has to know of an access of several elements: its lanes must still
// be neighbours in the source of the view.
//
//   %column = memref.subview %A[0, %j] [8, 1] [1, 1]      vector.transfer_read %A[%i, %j], %pad
//   vector.transfer_read %column[%i], %pad           =>       {permutation_map = (d0, d1) -> (d0)}
#pragma once

#include <vector>

#include "ir/operation.h"
#include "ir/refusal.h"

namespace minir {

/// For each dimension of `view`, which a `VectorAccess` uses, the one of its source.
OrRefusal<std::vector<unsigned>> planLanesThroughView(Operation& access, Operation& view);
/// Lets the access use `source`, with these subscripts or operands of its map.
void moveLanesToSource(Operation& access, Value* source, ValueRange operands, Span<unsigned> dims);

}  // namespace minir
