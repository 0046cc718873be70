// What the cost model starts from: how often a loop runs, and what an op costs.
#pragma once

#include "ir/dialects/affine.h"

namespace minir::schedule {

/// What a size that is known only at run time is taken to be.
constexpr double kGuessedSize = 1000;

struct TripCount {
  double average = 0;  ///< At least 1.
  /// Whether it is always just that.
  bool isExact = false;
};

/// With each unknown size guessed, and each outer loop in the middle of its range.
TripCount estimateTrips(AffineForOp loop);

/// On a processor that starts two arithmetic ops in each cycle.
struct OpCost {
  double cycles = 0;   ///< How long it keeps other ops waiting.
  double latency = 0;  ///< How long its users wait.
  /// Whether it can be done on vectors at about the same cost.
  bool isPlain = true;
};

OpCost costOf(Operation& op);

}  // namespace minir::schedule
