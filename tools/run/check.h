// `--check` and `--cache` for a pipeline: observers that run the program around each stage, and
// keep what they find as data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/cache.h"
#include "analysis/execution/equivalence.h"
#include "tools/pipeline.h"

namespace minir {

struct StageCheck {
  /// `Same` if any function ran and none differed.
  execution::Verdict verdict = execution::Verdict::NotChecked;
  /// One line for the whole stage, such as "2 functions the same (tested, not proved)".
  std::string summary;
  /// Empty if the stage changed nothing, or changes the meaning on purpose.
  std::vector<execution::FunctionComparison> functions;
};

/// Compares the program after each stage with the one before, and reports the verdict. At the first
/// difference it throws `Error`, having recorded it. Reads `comparisonFlags()`.
class Checker final : public StageObserver {
 public:
  explicit Checker(Invocation& invocation);

  void beforeStage(const Stage& stage, Operation& module) override;
  void afterStage(const Stage& stage, Operation& module, Span<Diagnostic>,
                  const PassContext&) override;
  /// One for each stage that has run.
  const std::vector<StageCheck>& checks() const { return checks_; }

 private:
  StageCheck compare(const Stage& stage, Operation& module) const;
  void report(const Stage& stage, const StageCheck& check) const;

  Invocation& invocation_;
  execution::ComparisonOptions options_;
  Operation* before_ = nullptr;
  std::vector<StageCheck> checks_;
};

struct CacheMeasurement {
  std::string function;  ///< With its `@`.
  std::string failure;   ///< Why there are no counts; otherwise empty.
  std::vector<execution::CacheCounts> byBuffer;
  execution::CacheCounts total;
};

/// Runs the function that `minir run` would, before the first stage and after each, on one set of
/// generated arguments, and reports the misses. Reads `interpreterFlags()`.
class CacheProfiler final : public StageObserver {
 public:
  CacheProfiler(Invocation& invocation, execution::CacheShape shape)
      : invocation_(invocation), shape_(shape) {}

  /// To be called before the first stage.
  void measureInput(Operation& module);
  void afterStage(const Stage&, Operation& module, Span<Diagnostic>, const PassContext&) override;
  /// That of the input, then one for each stage that has run.
  const std::vector<CacheMeasurement>& measurements() const { return measurements_; }

 private:
  CacheMeasurement measure(Operation& module);
  void record(std::string_view title, Operation& module);

  Invocation& invocation_;
  execution::CacheShape shape_;
  std::optional<std::vector<execution::Input>> inputs_;
  std::vector<CacheMeasurement> measurements_;
};

}  // namespace minir
