// `minir emit`: the program as a C file for people.
#pragma once

#include <string>

#include "tools/command.h"

namespace minir::native {

/// All of a module or, if `function` is given, that with what it calls. Throws `Error` at the first
/// thing that cannot be written.
std::string emitC(Operation& module, Operation* function = nullptr);

Command emitCommand();

}  // namespace minir::native
