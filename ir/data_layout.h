// A module may give `index` another width than the 64 bits with which minir computes:
//
//   module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} { ... }
//
// There 65536 * 65536 is 0. Such a program can be read and printed, but whatever would compute with
// its indices (the interpreter, the folds, the analyses) asks here first, and refuses.
#pragma once

#include <optional>

#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

/// An error that names the layout, if `root` or an op in it computes with indices of another width.
std::optional<Diagnostic> refuseOtherIndexWidth(Operation& root);
/// Throws that error.
void requireDefaultIndexWidth(Operation& root);

}  // namespace minir
