// The passes and the step that work across functions.
#pragma once

#include "tools/registry.h"

namespace minir {

void registerCallPasses(Registry& registry);

}  // namespace minir
