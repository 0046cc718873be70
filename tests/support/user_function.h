// A user's own function-like op, for the tests that show that nothing depends on `func.func`.
//
//   "user.kernel"() <{sym_name = "f", function_type = (index) -> ()}> ({
//   ^bb0(%n: index):
//     "user.done"() : () -> ()
//   }) : () -> ()
#pragma once

#include <string>
#include <string_view>

#include "tools/registry.h"

namespace minir {

/// The built-in registry, with `user.kernel` and its terminator `user.done`.
const Registry& userFunctionRegistry();

/// A `user.kernel` named `@kernel` with no results. `arguments` is as in "%n: index, %x: f32".
std::string inUserFunction(std::string_view arguments, std::string_view body);

}  // namespace minir
