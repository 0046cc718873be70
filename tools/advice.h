// Advice for a step that was refused: a script in which one or two other steps come first.
//
//   error: cannot tile (unsupported): the loops are not perfectly nested: ...
//   help: -e 'fission %j; fission %i; tile %i_2,%j_2,%k 8,8,8' is legal
//
// Nothing is advised that has not been carried out, on a copy of the program.
#pragma once

#include <string>

#include "ir/containers/function_ref.h"
#include "tools/stages.h"

namespace minir {

/// The text of a `help:` line, or "". `scopeIn` gives, for a copy of `module`, the op in which the
/// step looks up its names.
std::string adviseSteps(const Registry& registry, const Stage& refused, Operation& module,
                        FunctionRef<Operation*(Operation&)> scopeIn, bool argumentsMayAlias);

}  // namespace minir
