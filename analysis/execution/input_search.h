// Looks for inputs on which a function is defined, knowing only how earlier tries ended.
//
// Sizes and integers are drawn from the awkward values (0, 1, -1, primes, and the function's own
// constants give or take 1). An input that fails is repaired rather than thrown away:
//
//   %n = 37, %A = 5x5     %A[0, 5] is out of bounds     =>   %n = 37, %A = 37x37
//   %n = 37, %A = 20x25   the same, in a fixed shape    =>   %n = 18
//
// and one that worked is the starting point for later ones, with a single number changed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/execution/inputs.h"

namespace minir::execution {

/// No generated input has more elements than this, over all its arguments.
constexpr int64_t kMaxGeneratedElements = 16 << 20;

class InputSearch {
 public:
  /// With `hasRoundFloats`, no float is infinite, NaN or one that makes sums round.
  InputSearch(Operation& function, uint64_t seed, bool hasRoundFloats = false);

  /// Makes all sizes and integers of the first inputs this.
  void startWith(int64_t size) { plainSizes_[0] = size; }
  /// An input for each argument; nothing if even the smallest are too large.
  std::optional<std::vector<Input>> next();
  /// Says how the run on the last inputs ended. Returns whether the next are a repair of those.
  bool report(const std::optional<Stop>& stop);
  /// Makes `next` offer the last inputs again, as after raising a limit.
  void repeat() { plan_ = Plan::Keep; }

 private:
  enum class Plan { Fresh, Keep };
  /// The numbers that decide whether a run is defined.
  struct Choice {
    std::vector<int64_t> sizes;     // For each `?` of each argument.
    std::vector<int64_t> integers;  // For each integer or index argument.
    int64_t leastElement = -50;
    int64_t mostElement = 50;
  };

  int64_t awkwardSize();
  int64_t awkwardInteger();
  void chooseFresh();
  bool repair(const Stop& stop);
  bool grantWantedSize(const Stop& stop);
  bool growSizes(int64_t needed);
  bool shrinkIntegers();
  bool makeRegular();
  int64_t countElements(const Choice& choice) const;
  std::vector<int64_t> shapeOf(size_t argument, const Choice& choice) const;
  Input scalarInput(Type type, size_t& nextInteger);

  std::vector<Value*> arguments_;
  // For each argument, its shape with `kDynamic` where a size is open, and where those start.
  std::vector<std::vector<int64_t>> shapes_;
  std::vector<size_t> firstSizes_;
  std::vector<int64_t> constants_;
  // The first choices have all numbers alike, since a costly function gets no more than a few.
  std::vector<int64_t> plainSizes_ = {13, 37, 0, 1};
  bool hasLoops_ = false;
  bool hasRoundFloats_;
  RandomBits random_;
  Choice choice_;
  std::vector<Choice> successes_;
  Plan plan_ = Plan::Fresh;
  int64_t freshChoices_ = 0;
  int64_t repairs_ = 0;
};

}  // namespace minir::execution
