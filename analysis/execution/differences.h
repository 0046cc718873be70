// What is different between two runs of a function that both returned. equivalence.h has the rules.
#pragma once

#include <optional>
#include <string>

#include "analysis/execution/interpreter.h"

namespace minir::execution {

struct FinishedRun {
  Operation& function;
  const Execution& execution;
};

/// Words to follow "DIFFERENT": "in 24 elements; first %A[2, 4]: 66 vs 44". `seed` is that of both
/// runs, and the functions have the same signature but for tensors that became memrefs.
std::optional<std::string> findDifference(FinishedRun before, FinishedRun after, double tolerance,
                                          uint64_t seed);

}  // namespace minir::execution
