#include "tools/run/check.h"

#include <algorithm>
#include <utility>

#include "ir/builder.h"
#include "parser/printer.h"
#include "tools/run/arguments.h"
#include "tools/run/flags.h"

namespace minir {

Checker::Checker(Invocation& invocation)
    : invocation_(invocation), options_(comparisonOptionsOf(invocation.flags)) {}

void Checker::beforeStage(const Stage&, Operation& module) {
  CloneMap map;
  before_ = clone(module, map);
}

void Checker::afterStage(const Stage& stage, Operation& module, Span<Diagnostic>,
                         const PassContext&) {
  checks_.push_back(compare(stage, module));
  before_->erase();
  report(stage, checks_.back());
}

StageCheck Checker::compare(const Stage& stage, Operation& module) const {
  if (stage.step && stage.step->changesMeaning)
    return {.summary = "not checked: it changes what one call computes, on purpose"};
  PrintOptions plain{.renumber = true};
  if (toString(*before_, plain) == toString(module, plain))
    return {.summary = "nothing changed, so nothing was run"};

  StageCheck check{.functions = execution::compareModules(*before_, module, options_)};
  auto different = std::ranges::find(check.functions, execution::Verdict::Different,
                                     &execution::FunctionComparison::verdict);
  int64_t same = 0, trials = 0;
  for (const execution::FunctionComparison& function : check.functions) {
    if (function.verdict != execution::Verdict::Same) continue;
    ++same;
    trials += function.trials;
  }
  if (different != check.functions.end()) {
    check.verdict = execution::Verdict::Different;
    check.summary = fmt::format("{} is {}", different->name, different->summary);
  } else if (same > 0) {
    check.verdict = execution::Verdict::Same;
    check.summary =
        fmt::format("{} of {} the same, on {} (tested, not proved)", same,
                    counted(std::ssize(check.functions), "function"), counted(trials, "input"));
  } else {
    check.summary = "not checked: no function could be run";
  }
  return check;
}

void Checker::report(const Stage& stage, const StageCheck& check) const {
  for (const execution::FunctionComparison& function : check.functions) {
    if (function.verdict == execution::Verdict::Same) continue;
    Diagnostic diagnostic =
        error(function.loc, "after `{}`, {} is {}", stage.title, function.name, function.summary);
    if (function.verdict == execution::Verdict::NotChecked) {
      diagnostic.severity = Severity::Warning;
      invocation_.console.report(invocation_.context.sources(), diagnostic);
      continue;
    }
    if (!function.input.empty()) diagnostic.message += fmt::format("; with {}", function.input);
    if (function.cause) {
      diagnostic.notes.push_back({function.cause->loc, "the trap is here"});
      append(diagnostic.notes, function.cause->notes);
    }
    throw Error(std::move(diagnostic));
  }
  invocation_.console.err(fmt::format("check `{}`: {}\n", stage.title, check.summary));
}

void CacheProfiler::measureInput(Operation& module) { record("at the start", module); }

void CacheProfiler::afterStage(const Stage& stage, Operation& module, Span<Diagnostic>,
                               const PassContext&) {
  record(fmt::format("after `{}`", stage.title), module);
}

void CacheProfiler::record(std::string_view title, Operation& module) {
  const CacheMeasurement& measured = measurements_.emplace_back(measure(module));
  std::string counts = fmt::format("{} in {}", counted(measured.total.misses, "miss", "misses"),
                                   counted(measured.total.accesses, "access", "accesses"));
  invocation_.console.err(fmt::format(
      "cache {}: {}\n", title, measured.failure.empty() ? counts : "not run: " + measured.failure));
}

CacheMeasurement CacheProfiler::measure(Operation& module) {
  Operation& function = entryFunction(invocation_, module);
  execution::Cache cache(shape_);
  execution::RunOptions options{.limits = limitsOf(invocation_.flags),
                                .seed = static_cast<uint64_t>(invocation_.flags.integer("seed")),
                                .observers = {&cache}};
  if (!inputs_) inputs_ = chooseArguments(function, {}, options.seed).inputs;
  CacheMeasurement measurement{.function = fmt::format("@{}", symbolName(function).value())};
  if (inputs_->size() != function.region().arguments().size()) {
    measurement.failure = "its signature has changed";
  } else if (auto stop = execution::Interpreter().run(function, *inputs_, options).stop) {
    measurement.failure = stop->diagnostic.message;
  } else {
    measurement.byBuffer = cache.byBuffer();
    measurement.total = cache.total();
  }
  return measurement;
}

}  // namespace minir
