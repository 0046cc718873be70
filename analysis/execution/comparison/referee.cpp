#include "analysis/execution/comparison/referee.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/comparison/named_globals.h"
#include "analysis/execution/inputs.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

constexpr uint64_t kJitteredRuns = 3;
/// Of the tolerance. That is still far more than any one rounding.
constexpr double kShareOfJitter = 0.25;
constexpr int64_t kLeastStepsOfAJitteredRun = 100'000;

/// Hands each value to a visitor, which may change it.
struct VisitingObserver final : Observer {
  VisitingObserver(Machine& machine, FunctionRef<void(Machine&, Value*)> visit)
      : machine(machine), visit(visit) {}
  bool wantsValues() const override { return true; }
  void defined(Value* value, const Datum&, const RunState&) override { visit(machine, value); }

  Machine& machine;
  FunctionRef<void(Machine&, Value*)> visit;
};

/// The program's own symbol with the name of `symbol`, which may be of the other; or null.
Operation* namesakeIn(const Contestant& contestant, const Operation& symbol) {
  Operation& function = contestant.function;
  return contestant.side.program.symbols.lookup(
      function, SymbolRefAttr::get(function.context(), symbolName(symbol).value()));
}

}  // namespace

Referee::Referee(const ComparisonOptions& options, Contestant& before, Contestant& after,
                 FunctionComparison& result)
    : options_(options),
      before_(before),
      after_(after),
      result_(result),
      jittered_{.jitter = before.survey.floats.tolerance * kShareOfJitter,
                .declarations = &before.function} {
  result.tolerance = std::max(options.tolerance, before.survey.floats.tolerance);
  for (Contestant* contestant : {&before, &after}) {
    Side& side = contestant->side;
    side.program.declarations = side.watched.declarations = &before.function;
    for (Operation* global : contestant->survey.globals) {
      std::string name(symbolName(*global).value());
      Operation* original = namesakeIn(before, *global);
      if (original && before.side.writableGlobals.contains(original) &&
          !contains(writableGlobals_, name))
        writableGlobals_.push_back(name);
      if (original && before.survey.hasEvents) shareWithEvents(*original);
    }
  }
}

void Referee::shareWithEvents(Operation& global) {
  Operation* counterpart = namesakeIn(after_, global);
  if (!isOpenToOutside(global.as<GlobalOp>()) || !counterpart || !counterpart->is<GlobalOp>() ||
      contains(before_.namedGlobals, &global))
    return;
  before_.namedGlobals.push_back(&global);
  after_.namedGlobals.push_back(counterpart);
}

int64_t Referee::stepsLeft() const {
  return std::max<int64_t>(options_.limits.steps - stepsTaken_, 0);
}

RunOptions Referee::optionsFor(const Trial& trial, int64_t steps) const {
  RunOptions options{.limits = options_.limits,
                     .seed = hashCombine(options_.seed, trial.number + 1)};
  options.limits.steps = std::min(steps, stepsLeft());
  // The globals' first state is tried again now and then, if there are other arguments to go with
  // it.
  if (trial.inputs.empty() ? trial.number > 0 : trial.number % 3 != 0)
    options.variedGlobals = writableGlobals_;
  options.restyle = [&trial](Type type, Input& input) {
    applyFavourites(trial.style, type, input);
  };
  return options;
}

Trace Referee::runMachine(Contestant& contestant, Program& program, const Trial& trial,
                          int64_t steps, uint64_t jitterSeed, ValueVisitor visit) {
  RunOptions options = optionsFor(trial, steps);
  if (visit) options.limits.steps = steps;
  Machine machine(program, options, contestant.side.role);
  VisitingObserver observer(machine, visit);
  if (visit) options.observers.push_back(&observer);
  if (contestant.survey.hasEvents)
    for (Operation* function : contestant.survey.functions)
      decodeWithGlobals(program, *function, contestant.side.namedGlobals);
  // They are made now, so that it is of no account when the program first refers to one.
  contestant.side.namedGlobals = mapToVector(contestant.namedGlobals, [&](Operation* global) {
    try {
      return machine.global(*global);
    } catch (const Stop&) {
      return Datum();  // A run that needs it stops in the same way.
    }
  });
  machine.events.writesBuffers = eventsMayWrite_ && trial.number % 4 != 3;
  machine.events.returnsOperands = trial.number % 5 == 2;
  machine.jitterSource = RandomBits(jitterSeed);
  Execution execution = machine.run(contestant.function, trial.inputs);
  (visit ? stepsWatched_ : stepsTaken_) += execution.statistics.steps;
  hasMadeUpValues_ |= machine.events.hasMadeUpValues;
  return {std::move(execution), contestant.function, contestant.side.program.symbols,
          std::move(machine.events)};
}

Trace Referee::watch(Contestant& contestant, const Trial& trial, int64_t steps,
                     ValueVisitor visit) {
  return runMachine(contestant, contestant.side.watched, trial, steps, /*jitterSeed=*/0, visit);
}

Trace Referee::interpret(Contestant& contestant, const Trial& trial, int64_t steps) {
  Trace trace = runMachine(contestant, contestant.side.program, trial, steps);
  auto isInParallel = [](const Event& event) { return event.parallelRun != 0; };
  if (&contestant != &before_ || !trace.events.hasWrittenBuffers ||
      std::ranges::none_of(trace.events.kept, isInParallel))
    return trace;
  // Events in a parallel loop may come in any order, which they could not if they wrote buffers.
  eventsMayWrite_ = false;
  contestant.side.coverage.endRun(/*isAccepted=*/false);
  return runMachine(contestant, contestant.side.program, trial, steps);
}

std::optional<std::string> Referee::findValueDifference(const Trace& before, const Trace& after,
                                                        const Trial& trial) {
  RunOptions options = optionsFor(trial, 0);
  TracePair runs{before, after, options, {options_.tolerance, before_.survey.floats}};
  runs.leeway.licence.tolerance = 0;
  std::optional<std::string> difference = findDifference(runs);
  if (!difference || jittered_.jitter == 0) return difference;

  std::vector<Trace> jittered;
  int64_t steps = std::max(2 * before.statistics.steps, kLeastStepsOfAJitteredRun);
  for (uint64_t seed = 0; seed < kJitteredRuns; ++seed)
    if (Trace run = runMachine(before_, jittered_, trial, steps, seed); !run.stop)
      jittered.push_back(std::move(run));
  runs.leeway.licence = before_.survey.floats;
  runs.jittered = jittered;
  return findDifference(runs);
}

void Referee::reject(const std::string& difference, const Trial& trial) {
  result_.verdict = Verdict::Different;
  result_.summary = fmt::format("DIFFERENT {}", difference);
  if (result_.tolerance > 0)
    result_.summary += fmt::format(" (relative tolerance {})", result_.tolerance);
  std::vector<std::string> parts;
  if (!trial.inputs.empty()) parts.push_back(formatInputs(before_.function, trial.inputs));
  for (const std::string& name : optionsFor(trial, 0).variedGlobals)
    parts.push_back(fmt::format("@{} = random", name));
  result_.input = joined(parts);
}

bool Referee::judge(const Trace& before, const Trace& after, const Trial& trial) {
  std::optional<std::string> difference = findValueDifference(before, after, trial);
  if (!difference) difference = findNewLeak(before, after, trial);
  if (difference) reject(*difference, trial);
  int64_t newLeaks = after.statistics.leaks - before.statistics.leaks;
  result_.leaksBefore += before.statistics.leaks;
  result_.leaksAfter += after.statistics.leaks;
  result_.leaksMore |= newLeaks > 0;
  result_.mostNewLeaks = std::max(result_.mostNewLeaks, newLeaks);
  return !difference;
}

bool Referee::judgeByExecutors(const Trial& trial) {
  RunOptions options = optionsFor(trial, 0);
  options.limits = options_.limits;
  auto execute = [&](Contestant& contestant) {
    return Trace{contestant.side.executor->run(contestant.function, trial.inputs, options),
                 contestant.function, contestant.side.program.symbols};
  };
  Trace before = execute(before_);
  if (before.stop) {
    leaveUnchecked(*before.stop);
    return false;
  }
  Trace after = execute(after_);
  std::optional<std::string> difference;
  if (after.stop)
    judgeStop(*after.stop, trial);
  else if ((difference = findValueDifference(before, after, trial)))
    reject(*difference, trial);
  return !after.stop && !difference;
}

void Referee::judgeStop(const Stop& stop, const Trial& trial) {
  if (stop.kind == StopKind::Trap || stop.kind == StopKind::StackLimit) {
    result_.cause = stop.diagnostic;
    return reject(fmt::format("by a new trap: {}", stop.diagnostic.message), trial);
  }
  leaveUnchecked(stop);
  result_.summary.insert(result_.summary.find(' ', result_.summary.find(':')),
                         " in the second program,");
}

void Referee::leaveUnchecked(const Stop& stop) {
  Diagnostic& cause = result_.cause.emplace(stop.diagnostic);
  std::string reason = cause.message;
  if (stop.kind == StopKind::Trap) {
    reason = "it traps on every input tried: " + reason;
    if (!before_.function.region().arguments().empty())
      cause.help = "give a valid input with --arg";
  } else if (stop.kind == StopKind::StepLimit) {
    reason = fmt::format("no trial fits in {} steps", options_.limits.steps);
    cause = {.loc = cause.loc,
             .message = "the steps ran out here",
             .help = fmt::format("try --max-steps {}",
                                 (CheckedInt(options_.limits.steps) * 10).orMax())};
  }
  result_.summary = "not checked: " + reason;
}

}  // namespace minir::execution
