// The parts of `registerScfDialect`, one for each file of definitions.
#pragma once

namespace minir {

class OpRegistry;

void registerScfLoops(OpRegistry& registry);
void registerScfParallel(OpRegistry& registry);

}  // namespace minir
