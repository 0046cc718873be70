// `opt --check` and `opt --cache`: running the program between the stages of a pipeline. What is
// found is kept as data, for the page too.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/cache.h"
#include "analysis/execution/equivalence.h"
#include "analysis/execution/inputs.h"
#include "tools/command.h"

namespace minir {

struct StageCheck {
  /// `Same` if any function ran and none differed.
  execution::Verdict verdict = execution::Verdict::NotChecked;
  /// One line for the whole stage, such as "2 functions the same (tested, not proved)".
  std::string summary;
  /// Empty if the stage changed nothing, or changes the meaning on purpose.
  std::vector<execution::FunctionComparison> functions;
};

StageCheck checkStage(const Stage& stage, Operation& before, Operation& after,
                      const execution::ComparisonOptions& options);
/// Warns of each function that could not be run. Throws `Error` for one that differs.
void reportCheck(const Invocation& invocation, const Stage& stage, const StageCheck& check);

struct CacheMeasurement {
  std::string function;  ///< With its `@`.
  std::string failure;   ///< Why there are no counts; otherwise empty.
  std::vector<execution::CacheCounts> byBuffer;
  execution::CacheCounts total;
};

/// Runs the function that `minir run` would in each version of a program, on one set of generated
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
