// What is different between two runs of a function that both returned. equivalence.h has the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/comparison/values.h"
#include "analysis/execution/events.h"

namespace minir::execution {

/// One side of a comparison.
struct Trace : Execution {
  Operation& function;
  SymbolTables& symbols;
  EventLog events;
};

/// The functions have the same signature, but for tensors that became memrefs.
struct TracePair {
  const Trace& before;
  const Trace& after;
  const RunOptions& options;  ///< Of both runs.
  Leeway leeway;
  Span<Trace> jittered;  ///< More runs of the first program. See jitter.h.
};

// Each gives words to follow "DIFFERENT": "in 24 elements; first %A[2, 4]: 66 vs 44".

/// In events, printed text, results, memref arguments, globals, and what aliases what.
std::optional<std::string> findDifference(const TracePair& runs);
/// The parts of that which the outside world sees while the function runs.
std::optional<std::string> findEventDifference(const TracePair& runs);
std::optional<std::string> findPrintedDifference(const TracePair& runs);

}  // namespace minir::execution
