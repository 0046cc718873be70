// Keeps the names of loops apart when a transform has copied them, so that the next step can name
// each one.
//
//   affine.for %i = 0 to 8 step 2 {...}        affine.for %i = 0 to 8 step 2 {...}
//   affine.for %i = 8 to 9 {...}         =>    affine.for %i_2 = 8 to 9 {...}
//
// Loops that the source itself gave one name keep it: they differ by their lines, as `%i@12`.
#pragma once

#include "ir/operation.h"

namespace minir {

/// Of the loops in a function that share a name and a place in the source, the first in the text
/// keeps the name. The others get `_2`, `_3` and so on.
void numberCopiedLoops(Operation& root);

}  // namespace minir
