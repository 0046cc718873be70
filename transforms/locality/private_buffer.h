// Shrinking a temporary to the part that one iteration of a fused nest uses.
//
//   %T = memref.alloc() : memref<64x64xf32>         %T = memref.alloc() : memref<1x64xf32>
//   affine.for %i                                   affine.for %i
//     affine.for %j { store %T[%i, %j] }       =>     affine.for %j { store %T[0, %j] }
//     affine.for %k { load %T[%i, 63 - %k] }          affine.for %k { load %T[0, 63 - %k] }
//
// That is right if no iteration reads what another wrote, and nothing outside misses the writes.
#pragma once

#include <optional>

#include "transforms/locality/fusion.h"

namespace minir {

/// Whether `buffer` is allocated in this function, and nothing after `source` but `destination` can
/// see what either of them writes to it.
bool isTemporaryOf(Value* buffer, Operation& source, Operation& destination);

/// `produced` and `consumed` are all accesses of the two nests that may touch `buffer`, and each
/// read among the former follows a write of its own. Nothing if the later nest may read what its
/// slice did not write, or if no smaller buffer will do.
std::optional<PrivateBuffer> planPrivateBuffer(Value* buffer, const ComputationSlice& slice,
                                               Span<const Access*> produced,
                                               Span<const Access*> consumed, const Budget& budget);
/// Redirects the accesses in `nest`, and erases the original allocation if that leaves it unused.
void applyPrivateBuffer(const PrivateBuffer& plan, Operation& nest);

}  // namespace minir
