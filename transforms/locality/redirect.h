// Moving affine accesses to another buffer: a smaller one, a faster one, or one with two halves.
//
//   affine.load %A[%i, %j + 1]    =>    affine.load %A_fast[%i - %i_tile, %j]
//
// Whether the other buffer holds the right values is for the caller to know.
#pragma once

#include <vector>

#include "ir/dialects/affine_compose.h"

namespace minir {

/// Changes the subscripts of one access, which are numbered by `maps`, into those of the new
/// buffer.
using SubscriptRewrite = FunctionRef<void(MapBuilder& maps, std::vector<AffineExpr>& subscripts)>;

/// Whether `use` is the buffer of an affine access, and so can be redirected.
bool isRedirectable(const Use& use);

/// Whether a buffer that starts at this element of another has the same subscripts.
bool isFirstElement(const AppliedMap& origin);
/// Turns subscripts into those of a buffer whose first element stands for `origin`.
void subtractOrigin(MapBuilder& maps, std::vector<AffineExpr>& subscripts,
                    const AppliedMap& origin);

/// Puts subscript `order[k]` in position `k`. An empty order changes nothing.
void reorderSubscripts(std::vector<AffineExpr>& subscripts, Span<unsigned> order);

/// Makes each affine access of `op` itself to `from` go to `to`. Other uses of `from` stay.
/// Of a vector access, only the first lane is rewritten, so the others have to move along with it.
void redirectAccesses(Operation& op, Value* from, Value* to, SubscriptRewrite rewrite);

}  // namespace minir
