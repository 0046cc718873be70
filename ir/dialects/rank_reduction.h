// Which dimensions of size 1 a subview may leave out of its type.
//
//   memref<1x1x1xf32, strided<[1, 2, 1]>>     may become     memref<1x1xf32, strided<[2, 1]>>
//                                             but not        memref<1x1xf32, strided<[1, 2]>>
//
// A subview does not say which dimensions it drops, so a reader has to tell from the strides. As in
// MLIR, of several dimensions of size 1 with one stride, it is the first ones that are dropped.
#pragma once

#include "ir/types.h"

namespace minir {

/// Whether that rule leaves the strides of `reduced`. Both types have strides, and `reduced` has
/// the shape of `full` without some dimensions of size 1.
bool followsRankReductionRule(MemRefType full, MemRefType reduced);

}  // namespace minir
