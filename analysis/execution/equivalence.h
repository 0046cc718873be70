// Do two programs compute the same? Each function is run in both on generated inputs, and its
// results, memref arguments, globals and events are compared. That is a test, not a proof.
//
// The second program has to do what the first does wherever the first is defined, and no more:
//   - an input on which the first traps is dropped; a trap in the second alone is a difference;
//   - what the first leaves uninitialised may be anything in the second;
//   - a tensor may have become a memref of any layout, and may then be overwritten unless the
//     argument is marked `bufferization.writable = false`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "ir/operation.h"

namespace minir::execution {

struct ComparisonOptions {
  int64_t trials = 20;
  uint64_t seed = 0;
  /// Floats `a` and `b` agree if |a - b| <= tolerance * max(1, |a|, |b|). At 0 their bits must,
  /// unless both are NaN, or the first program has `fastmath` flags.
  double tolerance = 0;
  /// `steps` is for all runs of one function, in both programs.
  Limits limits = {.steps = 200'000'000};
  /// Once a function has taken this many steps, no further input is tried, if one has been.
  int64_t enoughSteps = 20'000'000;
  /// Makes what runs a program in the interpreter's place, if anything should: one for each side.
  std::function<std::unique_ptr<Executor>()> makeExecutor;
  std::string function;  ///< If not empty, only the functions of this name are compared.
};

enum class Verdict { Same, Different, NotChecked };

struct FunctionComparison {
  std::string name;  ///< With its `@`.
  Verdict verdict = Verdict::NotChecked;
  int64_t trials = 0;  ///< The inputs on which both ran and agreed.
  /// "same on 20 inputs (tested, not proved)", "DIFFERENT in 24 elements; first %A[2, 4]: 66 vs 44"
  /// or "not checked: ...".
  std::string summary;
  std::string input;  ///< The arguments that show a difference.
  Location loc;       ///< Of the function in the first program.
  /// The trap or limit behind the verdict, if any. Its places are in the program that stopped.
  std::optional<Diagnostic> cause;
  /// Leaked buffers, summed over the trials, and whether the second had more in any one of them.
  int64_t leaksBefore = 0;
  int64_t leaksAfter = 0;
  bool leaksMore = false;
};

/// For two functions that have bodies. They may belong to different contexts.
FunctionComparison compareFunctions(Operation& before, Operation& after,
                                    const ComparisonOptions& options = {});
/// An entry for each function of `before` that has a body, in order. They are paired by name.
std::vector<FunctionComparison> compareModules(Operation& before, Operation& after,
                                               const ComparisonOptions& options = {});

}  // namespace minir::execution
