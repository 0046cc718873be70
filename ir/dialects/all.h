// The ops that minir knows.
#pragma once

namespace minir {

class OpRegistry;

/// Declares the interfaces of `ir`, and adds the ops of all its dialects.
void registerBuiltinOps(OpRegistry& registry);

}  // namespace minir
