// One trial: both programs run on one input, and what they did is compared.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/comparison/changes.h"
#include "analysis/execution/comparison/differences.h"
#include "analysis/execution/comparison/recipes.h"
#include "analysis/execution/equivalence.h"
#include "analysis/execution/machine.h"
#include "ir/containers/function_ref.h"

namespace minir::execution {

/// What the comparisons of all functions share, of one program.
struct Side {
  Role role = Role::Original;
  Program program = {};
  Program watched = {.reportsValues = true};  ///< For the runs in which each value is looked at.
  Coverage coverage = {};
  OpMap<Outline> outlines = {};
  OpSet unchanged = {};      ///< The functions that are written alike in the other program.
  OpSet comparedAlone = {};  ///< Those that get a verdict of their own.
  OpSet writableGlobals = {};
  std::vector<Datum> namedGlobals = {};  ///< Those of the present run that events can reach.
  std::unique_ptr<Executor> executor = nullptr;
};

/// A function of one of the programs.
struct Contestant {
  Contestant(Side& side, Operation& function)
      : side(side), function(function), survey(function, side.program.symbols) {}

  Side& side;
  Operation& function;
  Survey survey;
  /// Those that events can reach (named_globals.h), in the same order in both contestants.
  std::vector<Operation*> namedGlobals;
};

class Referee {
 public:
  Referee(const ComparisonOptions& options, Contestant& before, Contestant& after,
          FunctionComparison& result);

  struct Trial {
    std::vector<Input> inputs;
    /// Counts the tries from 0. It decides the state of the globals, and what unknown code does.
    int64_t number = 0;
    Style style;  ///< Of the inputs, and so also of all that is made up during the run.
  };

  /// Interprets one program. Its coverage stays open until `Coverage::endRun`.
  Trace interpret(Contestant& contestant, const Trial& trial, int64_t steps);
  /// Compares two runs that returned. If they differ, gives the verdict and returns false.
  bool judge(const Trace& before, const Trace& after, const Trial& trial);
  /// The same for a trial on which they agreed in so many steps, if `nnan` and `ninf` give poison.
  bool judgeWithPoison(const Trial& trial, int64_t stepsOfARun);
  /// The same for runs by the executors. A program that stops there gets a verdict too.
  bool judgeByExecutors(const Trial& trial);
  /// Gives the verdict for a second program that has stopped where the first did not.
  void judgeStop(const Stop& stop, const Trial& trial);
  void leaveUnchecked(const Stop& stop);

  /// Whether more than the arguments can change what the function does.
  bool dependsOnOutside() const { return hasMadeUpValues_ || !writableGlobals_.empty(); }
  int64_t stepsTaken() const { return stepsTaken_; }
  int64_t stepsLeft() const;

 private:
  /// Is called when a result or block argument has been given its value.
  using ValueVisitor = FunctionRef<void(Machine&, Value*)>;

  void shareWithEvents(Operation& global);
  RunOptions optionsFor(const Trial& trial, int64_t steps) const;
  Trace runMachine(Contestant& contestant, Program& program, const Trial& trial, int64_t steps,
                   uint64_t jitterSeed = 0, ValueVisitor visit = {});
  /// Repeats a trial for a closer look. That takes none of the steps that are left for new ones.
  Trace watch(Contestant& contestant, const Trial& trial, int64_t steps, ValueVisitor visit);
  std::optional<std::string> findValueDifference(const Trace& before, const Trace& after,
                                                 const Trial& trial);
  void reject(const std::string& difference, const Trial& trial);

  // leaks.cpp
  std::optional<std::string> findNewLeak(const Trace& before, const Trace& after,
                                         const Trial& trial);
  std::optional<std::string> findLeakBySize(const Trace& before, const Trace& after,
                                            const Trial& trial);
  // poison.cpp
  bool judgeOneWithPoison(const Trial& trial, int64_t steps);

  const ComparisonOptions& options_;
  Contestant& before_;
  Contestant& after_;
  FunctionComparison& result_;
  std::vector<std::string> writableGlobals_;
  Program jittered_;
  bool hasMadeUpValues_ = false;
  bool eventsMayWrite_ = true;
  int64_t stepsTaken_ = 0;
  int64_t stepsWatched_ = 0;
};

}  // namespace minir::execution
