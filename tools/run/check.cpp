#include "tools/run/check.h"

#include <utility>

#include "ir/symbol_table.h"
#include "parser/printer.h"
#include "tools/run/arguments.h"
#include "tools/run/flags.h"

namespace minir {

StageCheck checkStage(const Stage& stage, Operation& before, Operation& after,
                      const execution::ComparisonOptions& options) {
  if (stage.step && stage.step->changesMeaning)
    return {.summary = "not checked: it changes what one call computes, on purpose"};
  PrintOptions plain{.renumber = true};
  if (toString(before, plain) == toString(after, plain))
    return {.summary = "nothing changed, so nothing was run"};

  StageCheck check{.summary = "not checked: no function could be run",
                   .functions = execution::compareModules(before, after, options)};
  int64_t same = 0, trials = 0;
  for (const execution::FunctionComparison& function : check.functions) {
    if (function.verdict == execution::Verdict::NotChecked) continue;
    check.verdict = function.verdict;
    if (function.verdict == execution::Verdict::Different) {
      check.summary = fmt::format("{} is {}", function.name, function.summary);
      return check;
    }
    ++same;
    trials += function.trials;
  }
  if (same > 0)
    check.summary =
        fmt::format("{} of {} the same, on {} (tested, not proved)", same,
                    counted(std::ssize(check.functions), "function"), counted(trials, "input"));
  return check;
}

void reportCheck(const Invocation& invocation, const Stage& stage, const StageCheck& check) {
  for (const execution::FunctionComparison& function : check.functions) {
    if (function.verdict == execution::Verdict::Same) continue;
    Diagnostic diagnostic =
        error(function.loc, "after `{}`, {} is {}", stage.title, function.name, function.summary);
    if (function.verdict == execution::Verdict::NotChecked) {
      diagnostic.severity = Severity::Warning;
      invocation.report(diagnostic);
      continue;
    }
    if (!function.input.empty()) diagnostic.message += fmt::format("; with {}", function.input);
    if (function.cause) {
      diagnostic.notes.push_back({function.cause->loc, "the trap is here"});
      append(diagnostic.notes, function.cause->notes);
    }
    throw Error(std::move(diagnostic));
  }
  invocation.console.err(fmt::format("check `{}`: {}\n", stage.title, check.summary));
}

std::optional<CacheMeasurement> CacheProfiler::measure(Operation& module, std::string_view when) {
  std::optional<execution::CacheShape> shape = cacheShapeOf(invocation_.flags);
  if (!shape) return std::nullopt;
  Operation& function = entryFunction(invocation_, module);
  execution::Cache cache(*shape);
  execution::RunOptions options = runOptionsOf(invocation_.flags);
  options.observers.push_back(&cache);
  if (!inputs_) inputs_ = chooseArguments(function, {}, options.seed).inputs;

  CacheMeasurement measured{.function = fmt::format("@{}", symbolName(function).value())};
  if (inputs_->size() != function.region().arguments().size()) {
    measured.failure = "its signature has changed";
  } else if (auto stop = execution::Interpreter().run(function, *inputs_, options).stop) {
    measured.failure = stop->diagnostic.message;
  } else {
    measured.byBuffer = cache.byBuffer();
    measured.total = cache.total();
  }
  std::string counts = fmt::format("{} in {}", counted(measured.total.misses, "miss", "misses"),
                                   counted(measured.total.accesses, "access", "accesses"));
  invocation_.console.err(fmt::format(
      "cache {}: {}\n", when, measured.failure.empty() ? counts : "not run: " + measured.failure));
  return measured;
}

}  // namespace minir
