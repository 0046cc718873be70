// What to say about a word that stands where an op should, but names none. Most tutorials predate
// the split of the standard dialect, so `addf`, `std.alloc` and `loop.for` get their present names.
#pragma once

#include <string_view>

#include "ir/containers/function_ref.h"
#include "ir/diagnostic.h"
#include "ir/op_registry.h"

namespace minir {

/// `fits` says whether the rest of the op is in the syntax of a kind. Others are not suggested.
Diagnostic unknownOpError(std::string_view name, Location loc, const OpRegistry& registry,
                          FunctionRef<bool(const OpKind&)> fits);

}  // namespace minir
