// Reads the VALUE of `--arg NAME=VALUE`.
//
//   3   0.5   [[1,2],[3,4]]   iota:4x8   0.5:4x8       a literal or a pattern, perhaps with a shape
//   @in.txt                                            one of those in a file, as `run` prints it
//   %B                                                 the very buffer of another argument
#pragma once

#include <string_view>

#include "analysis/execution/interpreter.h"

namespace minir {

/// Throws `UsageError`, or `Error` for a file that cannot be read.
execution::Input parseArgumentValue(Value* argument, std::string_view text);

}  // namespace minir
