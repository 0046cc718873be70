#include "analysis/execution/comparison/referee.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/inputs.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

constexpr uint64_t kJitteredRuns = 3;
/// Of the tolerance. That is still far more than any one rounding.
constexpr double kShareOfJitter = 0.25;
constexpr int64_t kLeastStepsOfAJitteredRun = 100'000;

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
  before.side.program.declarations = after.side.program.declarations = &before.function;
  for (const Contestant* contestant : {&before, &after})
    for (Operation* global : contestant->survey.globals) {
      std::string name(symbolName(*global).value());
      Operation* original = before.side.program.symbols.lookup(
          before.function, SymbolRefAttr::get(before.function.context(), name));
      if (original && before.side.writableGlobals.contains(original) &&
          !contains(writableGlobals_, name))
        writableGlobals_.push_back(name);
    }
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
                          int64_t steps, uint64_t jitterSeed) {
  RunOptions options = optionsFor(trial, steps);
  Machine machine(program, options, contestant.side.role);
  machine.events.writesBuffers = eventsMayWrite_ && trial.number % 4 != 3;
  machine.events.returnsOperands = trial.number % 5 == 2;
  machine.jitterSource = RandomBits(jitterSeed);
  Execution execution = machine.run(contestant.function, trial.inputs);
  stepsTaken_ += execution.statistics.steps;
  hasMadeUpValues_ |= machine.events.hasMadeUpValues;
  return {std::move(execution), contestant.function, contestant.side.program.symbols,
          std::move(machine.events)};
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

std::optional<std::string> Referee::findNewLeak(const Trace& before, const Trace& after) const {
  for (Value* argument : before.function.region().arguments()) {
    const View* old = before.arguments[argument->index()].view.get();
    const View* kept = after.arguments[argument->index()].view.get();
    if (old && kept && !old->buffer->isLive && kept->buffer->isLive)
      return fmt::format("by a leak: {} is no longer freed", argument->label());
  }
  const Statistics &old = before.statistics, &now = after.statistics;
  if (options_.forbidsLeaks && now.leaks > now.escapedLeaks)
    return fmt::format("by a leak: {} never freed",
                       counted(now.leaks - now.escapedLeaks, "buffer is", "buffers are"));
  // More leaks alone prove nothing. Bufferization makes buffers where there were none, and hoisting
  // may allocate, on a path where the first program did not, a buffer that neither ever frees.
  const Survey& survey = before_.survey;
  bool freedAll =
      old.leaks == 0 && !survey.hasTensors && survey.deallocations >= survey.allocations;
  if (now.leaks <= old.leaks || (now.frees >= old.frees && !freedAll)) return std::nullopt;
  return fmt::format("by a leak: {} never freed, where the first program leaks {}",
                     counted(now.leaks, "buffer is", "buffers are"), old.leaks);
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
  if (!difference) difference = findNewLeak(before, after);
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
