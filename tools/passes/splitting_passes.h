// The passes and steps that cut loops apart, turn them around, and take accumulators out of memory.
#pragma once

namespace minir {

struct Registry;

void registerSplittingPasses(Registry& registry);

}  // namespace minir
