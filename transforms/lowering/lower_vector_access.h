// The part of `--lower-affine` that is about vectors.
//
//   affine.vector_load %A[%i + 1] : ...      =>      vector.load %A[%next] : ...
//
// `vector.load` needs a stride of 1. On any other memref, the access becomes a transfer.
#pragma once

#include <optional>

#include "ir/builder.h"
#include "ir/refusal.h"

namespace minir {

/// Whether it is an `affine.vector_load` or an `affine.vector_store`.
bool isAffineVectorAccess(Operation& op);
/// These two take such an op.
std::optional<Refusal> checkVectorAccessLowerable(Operation& op);
/// Builds an op that does the same from plain subscripts.
Operation& lowerVectorAccess(Builder& builder, Operation& op, ValueRange indices);

}  // namespace minir
