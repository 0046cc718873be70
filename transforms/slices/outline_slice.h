// Copying the computation of a value into a function of its own.
//
//   affine.for %i = 0 to 8 {                     func.func @slice(%i: index) -> index {
//     %c2 = arith.constant 2 : index               %c2 = arith.constant 2 : index
//     %x = arith.muli %i, %c2 : index     =>       %x = arith.muli %i, %c2 : index
//     ...                                          return %x : index
//
// An op with regions is copied whole. Block arguments become arguments of the function. So do
// allocations, since a slice lacks the stores that filled them.
#pragma once

#include "analysis/slice.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

/// A new module with a function that runs `root`, if that is not null, and returns `results`; and
/// with the symbols that the function needs. Of `options`, only the filter is used.
OrError<Operation*> outlineBackwardSlice(Operation* root, ValueRange results,
                                         const SliceOptions& options = {});

}  // namespace minir
