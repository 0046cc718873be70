// The search for a difference between two versions of one function, in three stages:
//
//   1. The usual inputs: awkward sizes, and the constants that only one of the programs has.
//   2. For each goal (changes.h) that is not met, the solver gives parameters that lead there, or
//      shows that none do. So a tile of 256 gets its 257 rows, and a dead remainder loop is
//      excused.
//   3. What depends on the data is left to random tries, with data from the thresholds that
//      the programs compare with.
//
// A changed loop, branch or side of a `select` that is still unreached is a `Gap`, and stands in
// the way of "same".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/comparison/input_search.h"
#include "analysis/execution/comparison/referee.h"
#include "analysis/execution/comparison/solver.h"

namespace minir::execution {

struct Gap {
  Side* side = nullptr;
  Goal goal;
  std::string help;  ///< The flags that may close it.
};

class FunctionTrials {
 public:
  FunctionTrials(const ComparisonOptions& options, Contestant& before, Contestant& after,
                 FunctionComparison& result);

  /// Gives the verdict, unless that is "same": then it leaves the summary empty, and returns the
  /// gaps. The trials of another function may yet close those.
  std::vector<Gap> run();

 private:
  enum class Outcome { Agreed, Dropped, RanOut };
  struct Target : Gap {
    Paths* paths = nullptr;
    bool isRequired = false;
    bool isExcused = false;  // It cannot be met; or an executor, which keeps no count, has.
    bool isTooCostly = false;
    std::optional<Point> point;  // From which it may be reached, given the right data.
  };

  // trials.cpp: running.
  InputSearch::Setup searchSetup();
  Outcome tryNext(int64_t steps, bool isLastResort = false);
  Outcome trySecond(const Trace& original, const Referee::Trial& trial, int64_t steps);
  Outcome tryByExecutors(const Referee::Trial& trial);
  void tryGuess();
  void tryUsualInputs();
  std::vector<Point> pointsOfNewConstants() const;
  void retrySlowSecond();
  bool isOver() const { return !result_.summary.empty(); }
  bool hasAnythingToVary() const;
  int64_t usualSteps() const;
  int64_t mostSteps() const;

  // targets.cpp: steering.
  void collectTargets(Contestant& contestant, Paths& paths);
  bool isOpen(const Target& target) const;
  void aimAtTargets();
  void aimAt(Target& target, const Budget& budget);
  bool followWay(Target& target, const PathCondition& way, Point point, const Budget& budget);
  void searchAtRandom();
  void excuseWhatIsCertain(const Point& point);
  bool canAnyLoopRun();
  std::string flagsFor(const Point& point, bool onlyGiven) const;

  // landmarks.cpp: numbers that no branch asks for.
  void tryLandmarks();

  const ComparisonOptions& options_;
  Contestant& before_;
  Contestant& after_;
  FunctionComparison& result_;
  bool isChanged_;
  int64_t enoughSteps_;
  GivenInputs given_;
  std::vector<Parameter> parameters_;
  Paths pathsBefore_, pathsAfter_;
  InputSolver solver_;
  InputSearch search_;
  Referee referee_;
  std::vector<Target> targets_;

  int64_t tries_ = 0;
  int64_t emptyTrials_ = 0;   // They agreed, but no loop did anything.
  int64_t costliestRun_ = 0;  // Of the first program, among those that returned.
  int64_t guessesRunOut_ = 0;
  bool hasSpentOnALongRun_ = false;
  std::optional<Stop> dropped_;
  std::optional<Point> tooLong_;  // The least on which the first program ran out of steps.
  std::optional<Referee::Trial> slowInSecond_;
  std::optional<Stop> secondRunOut_;
};

}  // namespace minir::execution
