// What is different between two runs of a function that both returned. equivalence.h has the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/events.h"

namespace minir::execution {

/// One side of a comparison.
struct Trace : Execution {
  Operation& function;
  SymbolTables& symbols;
  std::vector<Event> events;
};

/// Words to follow "DIFFERENT": "in 24 elements; first %A[2, 4]: 66 vs 44". `seed` is that of both
/// runs, and the functions have the same signature but for tensors that became memrefs.
std::optional<std::string> findDifference(const Trace& before, const Trace& after, double tolerance,
                                          uint64_t seed);

}  // namespace minir::execution
