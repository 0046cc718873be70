// Do two programs compute the same? Each function is run in both on generated inputs, and all that
// a caller could see is compared. That is a test, not a proof, so "same" is said only of code that
// ran: each loop body and branch that differs has to have been reached, or be shown to be dead.
//
// The second program has to do what the first does wherever the first is defined, and no more:
//   - an input on which the first traps is dropped; a trap in the second alone is a difference;
//   - a term of an affine sum may overflow in the second, if the whole sum fits;
//   - what the first leaves uninitialised may be anything in the second;
//   - a tensor may have become a memref of any layout, and may then be overwritten unless the
//     argument is marked `bufferization.writable = false`.
//
// The parts are in comparison/; start with trials.h.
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

/// For each argument of a function, what the user has fixed of it, if anything.
using GivenInputs = std::vector<std::optional<Input>>;

struct ComparisonOptions {
  static constexpr int64_t kUsualTrials = 20;

  /// How many inputs to try. More are added to reach code that these have missed.
  int64_t trials = kUsualTrials;
  uint64_t seed = 0;
  /// Floats `a` and `b` agree if |a - b| <= tolerance * max(|a|, |b|). At 0 their bits must, unless
  /// both are NaN, or they come from ops of the first program whose `fastmath` flags allow more.
  double tolerance = 0;
  /// `steps` is for all runs of one function, in both programs.
  Limits limits = {.steps = 200'000'000};
  /// Once a function has taken this many steps, it is run again only to reach what has not run.
  int64_t enoughSteps = 6'000'000;
  /// The same for a function that is written alike in both programs, as are all that it calls.
  int64_t enoughStepsIfUnchanged = 500'000;
  bool argumentsMayAlias = false;  ///< Whether a public function may get one buffer twice.
  bool forbidsLeaks = false;       ///< Whether the second program has to free all its buffers.
  /// Is asked of each function of the first program. An empty list fixes nothing.
  std::function<GivenInputs(Operation& function)> givenInputs;
  /// Makes what runs a program in the interpreter's place, if anything should: one for each side.
  /// The interpreter still tries each input for traps, as far as a short run gets.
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
  /// The trap, the limit or the code that never ran, if the verdict has such a cause. Its places
  /// are in the program concerned, and its help says which flags may get a verdict.
  std::optional<Diagnostic> cause;
  double tolerance = 0;  ///< That which was allowed, if any.
  /// Leaked buffers, summed over the trials, and whether the second had more in any one of them.
  int64_t leaksBefore = 0;
  int64_t leaksAfter = 0;
  bool leaksMore = false;
  /// The most by which it had more. Such leaks are of buffers that the first did not have.
  int64_t mostNewLeaks = 0;
};

/// For two functions that have bodies. They may belong to different contexts.
FunctionComparison compareFunctions(Operation& before, Operation& after,
                                    const ComparisonOptions& options = {});
/// An entry for each function of `before` that has a body, in order. They are paired by name. A
/// private one that has gone, or has another signature, has none: it is checked with its callers.
/// Before those comes an entry for each public global that `before` defines and `after` does not
/// offer alike, unless `options` names a function. Globals that agree have none.
std::vector<FunctionComparison> compareModules(Operation& before, Operation& after,
                                               const ComparisonOptions& options = {});

}  // namespace minir::execution
