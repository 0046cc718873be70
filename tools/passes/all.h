// The rows of the tables of passes and steps, one file for each family.
#pragma once

#include "tools/registry.h"

namespace minir {

void registerBufferPasses(Registry& registry);
void registerBufferizePasses(Registry& registry);
void registerCleanupPasses(Registry& registry);
void registerCopyPasses(Registry& registry);
void registerLoopPasses(Registry& registry);
void registerFusionPasses(Registry& registry);
void registerUnrollPasses(Registry& registry);

}  // namespace minir
