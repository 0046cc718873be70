// Looks for inputs on which a function is defined, knowing how earlier tries ended.
//
// Sizes and integers are drawn from the awkward values (0, 1, -1, primes, and the programs' own
// constants give or take 1). An input that fails is repaired rather than thrown away:
//
//   %n = 37, %A = 5x5     %A[0, 5] is out of bounds     =>   %n = 37, %A = 37x37
//   %n = 37, %A = 20x25   the same, in a fixed shape    =>   %n = 20
//
// and one that worked is the starting point for later ones, with a single number changed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/execution/comparison/recipes.h"

namespace minir::execution {

class InputSolver;

/// No generated input has more elements than this, over all its arguments.
constexpr int64_t kMaxGeneratedElements = 16 << 20;

class InputSearch {
 public:
  struct Setup {
    uint64_t seed = 0;
    bool hasRoundFloats = false;  ///< No float is infinite, NaN or one that makes sums round.
    bool mayShareBuffers = false;
    bool mayLeaveGaps = false;
    bool mayBeHuge = false;  ///< Whether `next` offers inputs even if the smallest are too large.
    GivenInputs given;
    std::vector<int64_t> integers;    ///< The constants of the programs.
    std::vector<Landmark> landmarks;  ///< Those that elements and floats are drawn from.
    InputSolver* solver = nullptr;    ///< If there is one, it makes the repairs that it can.
  };
  InputSearch(Operation& function, Span<Parameter> parameters, Setup setup);

  /// Makes all sizes and integers of the first inputs this.
  void startWith(int64_t size) { plainSizes_[0] = size; }
  /// An input for each argument; nothing if even the smallest are too large.
  std::optional<std::vector<Input>> next();
  /// Says how the run on the last inputs ended. Returns whether the next are a repair of those.
  bool report(const std::optional<Stop>& stop);

  /// Makes the next inputs have these parameters, and plain data.
  void aimAt(Point point);
  /// Makes the next inputs fresh ones, and not a repair or what was aimed at.
  void forget() { isChosen_ = false; }
  /// Makes the next inputs have data among these numbers. Each `attempt` does that another way.
  void favour(std::vector<Landmark> favourites, int64_t attempt, bool withNaN);
  /// Those of the last inputs.
  const Point& point() const { return point_; }
  const Style& style() const { return style_; }
  /// Whether a size among those is far beyond what a test needs, as a constant may be.
  bool isFarOut() const;

 private:
  int64_t awkwardSize();
  int64_t awkwardInteger(const Parameter& parameter);
  void chooseFresh();
  void choosePoint(int64_t round);
  void chooseStyle(int64_t round);
  void settlePoint();
  bool repair(const Stop& stop);
  bool grantWantedSize(const Stop& stop);
  bool growSizes(int64_t needed);
  bool shrinkIntegers();
  bool makeRegular();
  int64_t countElements(const Point& point) const;

  enum Which { kIntegers = 1, kSizes = 2, kAll = 3 };
  bool isAmong(size_t parameter, Which which) const;
  /// Applies `change` to each of those that is free, and says whether any is different for it.
  template <class Change>
  bool changeAll(Which which, Change change);
  int64_t largestOf(Which which) const;

  Operation& function_;
  Span<Parameter> parameters_;
  Setup setup_;
  // The first choices have all numbers alike, since a costly function gets no more than a few.
  std::vector<int64_t> plainSizes_ = {13, 37, 0, 1};
  RandomBits random_;
  Point point_;
  Style style_;
  std::vector<Point> successes_;
  bool isChosen_ = false;  // Whether `point_` and `style_` are those of the next inputs.
  bool hasTrapped_ = false;
  int64_t freshChoices_ = 0;
  int64_t repairs_ = 0;
};

}  // namespace minir::execution
