// The arguments of `minir run`: those given as `--arg NAME=VALUE`, and generated ones for the rest.
#pragma once

#include <string>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "tools/command.h"

namespace minir {

/// The function that `-f` names, or else `@main`, or else the only one. Throws if there is none.
Operation& entryFunction(const Invocation& invocation, Operation& module);

struct RunArguments {
  std::vector<execution::Input> inputs;
  /// "%n = 8, %A = random:8x8" for those that were not given.
  std::string generated;
};

/// `words` are such as `n=3`, `0=[[1,2],[3,4]]` and `A=iota:4x8`. Throws `UsageError`.
RunArguments chooseArguments(Operation& function, Span<std::string> words, uint64_t seed);

}  // namespace minir
