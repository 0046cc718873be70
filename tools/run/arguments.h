// The arguments of a run: those given as `--arg NAME=VALUE`, and generated ones for the rest.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/execution/equivalence.h"
#include "tools/command.h"

namespace minir {

/// The function that `-f` names, or else `@main`, or else the only one, or the only public one.
/// Throws if there is none.
Operation& entryFunction(const Invocation& invocation, Operation& module);

struct RunArguments {
  std::vector<execution::Input> inputs;
  /// "%n = 8, %A = random:8x8" for those that were not given.
  std::string generated;
  bool hasOpenSizes = false;  ///< Whether an integer or a size is among those.
};

/// `words` are such as `n=3`, `0=[[1,2],[3,4]]` and `A=iota:4x8`. Throws `UsageError`.
RunArguments chooseArguments(Operation& function, Span<std::string> words, uint64_t seed);
/// What `--arg` fixes in a comparison, for `ComparisonOptions::givenInputs`. Each word is for every
/// function of `module` that has such an argument. Throws `UsageError` if none has.
std::function<execution::GivenInputs(Operation&)> givenInputsOf(const Invocation& invocation,
                                                                Operation& module);

}  // namespace minir
