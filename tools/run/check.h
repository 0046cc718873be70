// `opt --check` and `opt --cache`: running the program between the stages of a pipeline. What is
// found is kept as data, for the page too.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/cache.h"
#include "analysis/execution/equivalence.h"
#include "ir/containers/hash_map.h"
#include "tools/command.h"

namespace minir {

struct StageCheck {
  /// `Same` only if every function is.
  execution::Verdict verdict = execution::Verdict::NotChecked;
  /// One line for the whole stage, such as "2 of 2 functions the same, on 40 inputs ...".
  std::string summary;
  /// Empty if the stage changed nothing, or changes the meaning on purpose.
  std::vector<execution::FunctionComparison> functions;
};

/// Compares a program with itself after each stage. Reads `comparisonFlags()`.
class PipelineChecker {
 public:
  /// `module` is as it was read. For `makeExecutor`, see `ComparisonOptions`.
  PipelineChecker(const Invocation& invocation, Operation& module,
                  std::function<std::unique_ptr<execution::Executor>()> makeExecutor);

  /// `remarks` are all that the stage has made.
  StageCheck check(const Stage& stage, Operation& before, Operation& after,
                   Span<Diagnostic> remarks);
  /// Warns of each function that was not checked. Throws `Error` for one that differs.
  void report(const Stage& stage, const StageCheck& check) const;
  /// Prints the last line. A function counts as checked if it was after every stage.
  void finish() const;

 private:
  void count(const std::string& function, bool isChecked);

  const Invocation& invocation_;
  execution::ComparisonOptions options_;
  HashMap<std::string, bool> isChecked_;
  int64_t numUnchecked_ = 0;
};

/// For a function that is the same, but leaks buffers that the first did not have; otherwise "".
std::string noteOnLeaks(const execution::FunctionComparison& function);

struct CacheMeasurement {
  std::string function;  ///< With its `@`.
  std::string failure;   ///< Why there are no counts; otherwise empty.
  std::vector<execution::CacheCounts> byBuffer;
  execution::CacheCounts total;
  std::vector<int64_t> deeperMisses;  ///< In all, for each level after the first.
};

/// Runs the function that `minir run` would in each version of a program, on one set of
/// arguments. Reads `cacheFlag()` and `interpreterFlags()`.
class CacheProfiler {
 public:
  explicit CacheProfiler(const Invocation& invocation) : invocation_(invocation) {}

  /// Reports the misses, saying `when` they were counted. Does nothing without `--cache`.
  std::optional<CacheMeasurement> measure(Operation& module, std::string_view when);

 private:
  const Invocation& invocation_;
  std::optional<std::vector<execution::Input>> inputs_;
};

}  // namespace minir
