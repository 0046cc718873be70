// An op that runs its regions repeatedly, perhaps not at all.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/constants.h"
#include "ir/operation.h"

namespace minir {

/// The values `lower, lower + step, ...` that are below `upper`.
struct LoopRange {
  MixedIndex lower;
  MixedIndex upper;
  MixedIndex step;
};

class LoopLike {
 public:
  static constexpr unsigned kSlot = 2;
  virtual ~LoopLike() = default;

  /// All regions of the op repeat; this is the main one.
  virtual Region& loopBody(Operation& op) const { return op.region(0); }
  virtual ValueRange inductionVariables(Operation&) const { return {}; }
  /// The range of one induction variable, if it is as simple as that and compares as signed.
  virtual std::optional<LoopRange> range(Operation&, unsigned /*variable*/) const { return {}; }
  /// How often the body runs, if that is a known number. By default worked out from the ranges.
  virtual std::optional<uint64_t> constantTripCount(Operation& op) const;
  /// Whether iterations may run at the same time.
  virtual bool isParallel(Operation&) const { return false; }

  // Carried values: each starts as an init, is seen as an argument, and is renewed by a yield.
  virtual UseRange inits(Operation&) const { return {}; }
  virtual ValueRange carriedArguments(Operation&) const { return {}; }
  virtual UseRange yields(Operation&) const { return {}; }
};

/// How many values a range of constants has; `step` is positive.
constexpr uint64_t tripCount(int64_t lower, int64_t upper, int64_t step) {
  if (upper <= lower) return 0;
  return (static_cast<uint64_t>(upper) - static_cast<uint64_t>(lower) - 1) / step + 1;
}

}  // namespace minir
