// The passes on `linalg` ops and tensors.
#pragma once

#include "tools/registry.h"

namespace minir {

void registerLinalgPasses(Registry& registry);

}  // namespace minir
