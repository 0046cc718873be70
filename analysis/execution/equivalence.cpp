#include "analysis/execution/equivalence.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/differences.h"
#include "analysis/execution/input_search.h"
#include "analysis/execution/machine.h"
#include "ir/containers/hash_map.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

/// Inputs are first tried under a low limit, since one that passes it is often endless. If that
/// happens this often and none has fitted, the limit is raised to what the budget allows.
constexpr int64_t kStepsOfAQuickTry = 2'000'000;
constexpr int64_t kQuickTriesThatMayRunOut = 3;
constexpr int64_t kTriesForEachTrial = 8;

/// About half of the digits that a number has: a tolerance under one of its last place is none.
double fastMathToleranceOf(Type type) {
  switch (NumberType::of(type).format) {
    case FloatFormat::BF16: return 0.1;
    case FloatFormat::F16: return 0.03;
    default: return 0.0001;
  }
}

/// The same type, or a tensor and a memref that can hold the same. Contexts may differ.
bool canStandFor(Type before, Type after) {
  auto old = before.as<ShapedType>(), changed = after.as<ShapedType>();
  if (!old || !changed) return before.str() == after.str();
  return old.hasRank() == changed.hasRank() && old.shape() == changed.shape() &&
         canStandFor(old.elementType(), changed.elementType());
}

bool haveComparableSignatures(Operation& before, Operation& after) {
  FunctionType old = before.as<FunctionLike>()->functionType(before);
  FunctionType changed = after.as<FunctionLike>()->functionType(after);
  return std::ranges::equal(old.inputs(), changed.inputs(), canStandFor) &&
         std::ranges::equal(old.results(), changed.results(), canStandFor);
}

/// Not 0 if the function, or one that it calls, lets a transform change how floats are rounded. The
/// coarsest float among their results decides, as its rounding may reach an output of any type.
double fastMathTolerance(Operation& function, SymbolTables& symbols) {
  OpSet seen;
  bool isFound = false;
  double tolerance = 0;
  for (std::vector<Operation*> pending{&function}; !pending.empty();) {
    Operation& next = *pending.back();
    pending.pop_back();
    walk(next, [&](Operation& op) {
      using enum FastMath;
      for (FastMath flag : {Reassoc, NoNaNs, NoInfs, NoSignedZeros, Arcp, Contract, Afn})
        isFound |= hasFlag(op, flag);
      for (Value* result : op.results())
        tolerance = std::max(tolerance, fastMathToleranceOf(result->type()));
      const CallLike* call = op.as<CallLike>();
      Operation* callee = call ? symbols.lookup(op, call->callee(op)) : nullptr;
      if (callee && seen.insert(callee)) pending.push_back(callee);
    });
  }
  return isFound ? tolerance : 0;
}

/// What the comparisons of all functions in two programs share.
struct ProgramPair {
  const ComparisonOptions& options;
  Program before = {};
  Program after = {};
};

class FunctionTrials {
 public:
  FunctionTrials(ProgramPair& programs, Operation& before, Operation& after,
                 FunctionComparison& result)
      : programs_(programs),
        options_(programs.options),
        before_(before),
        after_(after),
        result_(result),
        fastMathTolerance_(fastMathTolerance(before, programs.before.symbols)),
        search_(before, options_.seed, /*hasRoundFloats=*/fastMathTolerance_ > 0) {}

  void run() {
    for (int64_t tries = 0; wantsAnotherTry(tries); ++tries) {
      std::optional<std::vector<Input>> inputs = search_.next();
      if (!inputs)
        return leaveUnchecked(
            fmt::format("its arguments have more than {} elements", kMaxGeneratedElements));
      uint64_t seed = hashCombine(options_.seed, tries + 1);
      Trace original = runSide(Role::Original, *inputs, seed, stepsOfATry_);
      search_.report(original.stop);
      if (!original.stop && !compareWith(original, *inputs, seed)) return;
      if (original.stop && raiseLimitAfter(*original.stop, inputs->empty())) continue;
      if (original.stop) noteDropped(*original.stop);
      // With nothing to vary, another try would be the same one.
      if (inputs->empty() && original.statistics.events == 0) break;
    }
    conclude();
  }

 private:
  int64_t stepsLeft() const { return std::max<int64_t>(options_.limits.steps - stepsTaken_, 0); }

  bool wantsAnotherTry(int64_t tries) {
    if (std::exchange(isRetrying_, false)) return true;
    return result_.trials < options_.trials && tries / kTriesForEachTrial <= options_.trials &&
           stepsTaken_ < options_.enoughSteps && stepsLeft() > 0;
  }

  Trace runSide(Role role, Span<Input> inputs, uint64_t seed, int64_t steps) {
    RunOptions options{.limits = options_.limits, .seed = seed};
    options.limits.steps = std::min(steps, stepsLeft());
    Program& program = role == Role::Original ? programs_.before : programs_.after;
    Operation& function = role == Role::Original ? before_ : after_;
    Machine machine(program, options, role);
    Execution execution = machine.run(function, inputs);
    stepsTaken_ += execution.statistics.steps;
    return {std::move(execution), function, program.symbols, std::move(machine.events.kept)};
  }

  bool raiseLimitAfter(const Stop& stop, bool isOnlyInput) {
    if (stop.kind != StopKind::StepLimit || result_.trials > 0 ||
        stepsOfATry_ > kStepsOfAQuickTry ||
        (++quickTriesRunOut_ < kQuickTriesThatMayRunOut && !isOnlyInput))
      return false;
    // The second program needs its share too, and may well take longer.
    stepsOfATry_ = std::max(stepsLeft() / 5 * 2, kStepsOfAQuickTry + 1);
    // That quick tries ran out says nothing about the longer ones.
    if (dropped_ && dropped_->kind == StopKind::StepLimit) dropped_.reset();
    search_.repeat();
    return isRetrying_ = true;
  }

  /// Keeps the reason that says most: an op that cannot be run, else a limit, else the first trap.
  void noteDropped(const Stop& stop) {
    if (!dropped_ || stop.kind > dropped_->kind) dropped_ = stop;
  }

  /// Returns whether the trials go on.
  bool compareWith(const Trace& original, Span<Input> inputs, uint64_t seed) {
    Trace transformed = runSide(Role::Transformed, inputs, seed, stepsLeft());
    std::optional<std::string> difference;
    if (const std::optional<Stop>& stop = transformed.stop) {
      if (stop->kind == StopKind::StepLimit && result_.trials > 0 &&
          transformed.statistics.steps < 10 * original.statistics.steps) {
        conclude();  // It is the budget that has run out, rather than the program that runs on.
        return false;
      }
      result_.cause = stop->diagnostic;
      if (stop->kind != StopKind::Trap && stop->kind != StopKind::StackLimit) {
        leaveUnchecked(fmt::format("in the second program, {}", reasonFor(*stop)));
        return false;
      }
      difference = fmt::format("by a new trap: {}", stop->diagnostic.message);
    } else {
      double tolerance = std::max(options_.tolerance, fastMathTolerance_);
      difference = findDifference(original, transformed, tolerance, seed);
    }
    if (difference) {
      result_.verdict = Verdict::Different;
      result_.summary = fmt::format("DIFFERENT {}", *difference);
      result_.input = formatInputs(before_, inputs);
      return false;
    }
    ++result_.trials;
    result_.leaksBefore += original.statistics.leaks;
    result_.leaksAfter += transformed.statistics.leaks;
    result_.leaksMore |= transformed.statistics.leaks > original.statistics.leaks;
    return true;
  }

  std::string reasonFor(const Stop& stop) const {
    if (stop.kind == StopKind::StepLimit)
      return fmt::format("no trial fits in {} steps", options_.limits.steps);
    if (stop.kind != StopKind::Trap) return stop.diagnostic.message;
    return fmt::format("it traps on every input tried: {}", stop.diagnostic.message);
  }

  void conclude() {
    if (result_.trials > 0) {
      result_.verdict = Verdict::Same;
      result_.summary =
          fmt::format("same on {} (tested, not proved)", counted(result_.trials, "input"));
      return;
    }
    Stop stop = dropped_.value_or(Stop{StopKind::StepLimit, {.loc = before_.loc()}});
    if (stop.kind != StopKind::StepLimit) result_.cause = stop.diagnostic;
    leaveUnchecked(reasonFor(stop));
  }

  void leaveUnchecked(const std::string& reason) { result_.summary = "not checked: " + reason; }

  ProgramPair& programs_;
  const ComparisonOptions& options_;
  Operation& before_;
  Operation& after_;
  FunctionComparison& result_;
  double fastMathTolerance_;
  InputSearch search_;
  int64_t stepsTaken_ = 0;
  int64_t stepsOfATry_ = kStepsOfAQuickTry;
  int64_t quickTriesRunOut_ = 0;
  bool isRetrying_ = false;
  std::optional<Stop> dropped_;
};

FunctionComparison compareNamed(ProgramPair& programs, std::string name, Operation& before,
                                Operation* after) {
  FunctionComparison result{.name = std::move(name), .loc = before.loc()};
  if (!after)
    result.summary = "not checked: the second program does not define it";
  else if (!haveComparableSignatures(before, *after))
    result.summary = "not checked: its signature has changed";
  else
    FunctionTrials(programs, before, *after, result).run();
  return result;
}

std::string symbolSpelling(const Operation& symbol) {
  StringAttr name = symbolName(symbol);
  return name ? SymbolRefAttr::get(symbol.context(), name.value()).str() : "";
}

/// The functions that have a body, as `@f` or `@inner::@f`. A name that recurs gets a number.
std::vector<std::pair<std::string, Operation*>> definedFunctions(Operation& module) {
  std::vector<std::pair<std::string, Operation*>> functions;
  HashMap<std::string, int64_t> uses;
  walk(module, [&](Operation& op) {
    if (!op.is<FunctionLike>()) return WalkAction::Continue;
    if (op.region().empty()) return WalkAction::Skip;
    std::string name = symbolSpelling(op);
    for (Operation* outer = op.parentOp(); outer && outer->parentOp(); outer = outer->parentOp())
      if (symbolName(*outer)) name = fmt::format("{}::{}", symbolSpelling(*outer), name);
    if (int64_t count = ++uses[name]; count > 1) name += fmt::format(" ({})", count);
    functions.emplace_back(name, &op);
    return WalkAction::Skip;
  });
  return functions;
}

}  // namespace

FunctionComparison compareFunctions(Operation& before, Operation& after,
                                    const ComparisonOptions& options) {
  ProgramPair programs{.options = options};
  return compareNamed(programs, symbolSpelling(before), before, &after);
}

std::vector<FunctionComparison> compareModules(Operation& before, Operation& after,
                                               const ComparisonOptions& options) {
  ProgramPair programs{.options = options};
  HashMap<std::string, Operation*> counterparts;
  for (auto& [name, function] : definedFunctions(after)) counterparts[name] = function;
  std::vector<FunctionComparison> results;
  for (auto& [name, function] : definedFunctions(before)) {
    StringAttr symbol = symbolName(*function);
    if (options.function.empty() || (symbol && symbol.value() == options.function))
      results.push_back(compareNamed(programs, name, *function, counterparts[name]));
  }
  return results;
}

}  // namespace minir::execution
