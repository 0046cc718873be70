// The rows of transforms/deallocation: three passes, and the topic `lifetimes`.
#pragma once

namespace minir {

struct Registry;

/// Call it after `registerBufferizePasses`, whose pass it has say when buffers are left unfreed.
void registerDeallocationPasses(Registry& registry);

}  // namespace minir
