// The passes on `linalg` ops and tensors.
#pragma once

#include <optional>

#include "tools/registry.h"

namespace minir {

void registerLinalgPasses(Registry& registry);

/// Whether the next word of a step names a `linalg` op. It is left unread.
bool atLinalgOp(StepArguments arguments);
/// `tile %r 4,0,8 [fuse] [forall]`
std::optional<Refusal> runTileLinalgStep(StepArguments& arguments, PassContext& context);

}  // namespace minir
