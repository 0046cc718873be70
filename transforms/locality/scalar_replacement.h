// Scalar replacement: values that are already at hand are not fetched from memory again.
//
//   affine.store %x, %T[%i]
//   %a = affine.load %T[%i]                 %a is %x, so nothing reads %T, and it goes altogether
//   %b = affine.load %A[%i]
//   %c = affine.load %A[%i]                 %c is %b
//   affine.store %a, %B[%i]                 dead: it is overwritten before anything reads it
//   affine.store %c, %B[%i]
//
// A table of subscripts proposes, for each access, the latest one to the same element that has
// certainly run. The dependence analysis then says whether anything comes in between.
#pragma once

#include "transforms/pass_context.h"

namespace minir {

/// `--affine-scalrep`, for the loads and stores of `affine` and of `memref`.
void affineScalarReplace(Operation& root, PassContext& context);

}  // namespace minir
