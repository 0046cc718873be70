// Counts what a run does, and ends one that takes too many steps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "analysis/execution/traps.h"

namespace minir::execution {

class Meter {
 public:
  /// `progress`, if there is one, is told the number of steps now and then.
  Meter(const Limits& limits, std::function<void(int64_t)> progress)
      : limits(limits), progress_(std::move(progress)) {}

  void countOps(int64_t count) {
    if ((statistics.steps += count) > checkpoint_) passCheckpoint();
  }
  /// Steps that are not ops. They are counted before the work, so a huge copy never starts.
  void countElements(int64_t count) {
    requireSteps(count);
    elements_ += count;
    countOps(count);
  }
  void requireSteps(int64_t count) const {
    if (count > limits.steps - statistics.steps)
      stop(StopKind::StepLimit, "the run needs more than {} steps, the limit", limits.steps);
  }
  int64_t ops() const { return statistics.steps - elements_; }

  const Limits limits;
  Statistics statistics;

 private:
  static constexpr int64_t kStepsBetweenCheckpoints = 1 << 24;

  void passCheckpoint() {
    requireSteps(0);
    checkpoint_ = std::min(limits.steps, statistics.steps + kStepsBetweenCheckpoints);
    if (progress_) progress_(statistics.steps);
  }

  std::function<void(int64_t)> progress_;
  int64_t checkpoint_ = 0;
  int64_t elements_ = 0;
};

}  // namespace minir::execution
