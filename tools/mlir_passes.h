// The names of MLIR's passes, so that one that minir lacks is not taken for a misspelling.
#pragma once

#include <string_view>

namespace minir {

/// For a name that minir has no pass of: throws `UsageError` if MLIR 22 has one.
void failIfPassOfMlir(std::string_view name);

}  // namespace minir
