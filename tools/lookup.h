// Finding what the user names on the command line. Each throws `Error`, with the near misses.
#pragma once

#include <string_view>
#include <vector>

#include "ir/operation.h"

namespace minir {

/// `%x`, `%r#1`, `%x@12` for the one on line 12, or `%x@12.2` for the second copy of that one. A
/// name that fits several values is an error, unless just one of them is in the function of `near`.
Value* findValue(Operation& scope, std::string_view reference, const Operation* near = nullptr);
/// The loop that has this induction variable.
Operation* findLoop(Operation& scope, std::string_view reference, const Operation* near = nullptr);
/// The shortest text by which `findValue` finds `value`, or `findLoop` its loop. It needs a name.
std::string referenceTo(Operation& scope, Value* value);
/// The outermost op that starts on a line; the first, if the line has been copied. With `fits`,
/// only ops that it accepts count, and `what` names them.
Operation* findOpOnLine(Operation& scope, unsigned line);
Operation* findOpOnLine(Operation& scope, unsigned line, std::string_view what,
                        FunctionRef<bool(const Operation&)> fits);
/// With or without its `@`.
Operation* findFunction(Operation& module, std::string_view name);
/// The function-like ops under `scope`, itself included, in order.
std::vector<Operation*> functionsIn(Operation& scope);
std::vector<Operation*> functionsWithBodies(Operation& scope);

}  // namespace minir
