// `registerBuiltinOps` gives the ops, but not the models that the layers above attach to them. With
// such a registry an analysis would find that it knows nothing about any op. It says so instead.
#pragma once

#include <algorithm>
#include <string_view>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/op_registry.h"

namespace minir {

/// Throws `Error` if no registered op has the interface. `registration` names the call that adds
/// it.
template <class Interface>
void requireModels(const Context& context, std::string_view registration) {
  auto hasModel = [](const OpKind& kind) { return kind.interfaces[Interface::kSlot] != nullptr; };
  if (std::ranges::none_of(context.registry().kinds(), hasModel))
    fail({},
         "the registry has ops but not their models; start from `builtinRegistry()`, or call `{}`",
         registration);
}

}  // namespace minir
