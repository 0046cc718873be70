// The scheduler, as a pass and as a step.
#pragma once

namespace minir {

struct Registry;

void registerSchedulePasses(Registry& registry);

}  // namespace minir
