// Refuses a command line on which one file would overwrite another, before anything is written.
//
//   minir opt a.mlir --html a.mlir         the page would replace the source
//   minir opt a.mlir -o x --html ./x       one of the two would be lost
//   minir opt a.mlir -o a.mlir             fine: the program is replaced by its new text
//
// Files are compared by identity, so links, other spellings and redirections count.
#pragma once

#include "tools/command.h"

namespace minir {

/// Throws `UsageError`.
void checkFilesDiffer(const Command& command, const Invocation& invocation);

}  // namespace minir
