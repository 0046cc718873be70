#include "tools/run/check.h"

#include <algorithm>
#include <utility>

#include "ir/symbol_table.h"
#include "parser/printer.h"
#include "tools/lookup.h"
#include "tools/run/arguments.h"
#include "tools/run/flags.h"

namespace minir {

namespace {

/// After this pass, every buffer has to be freed; until the next one makes new buffers.
constexpr std::string_view kFreeingPass = "buffer-deallocation-pipeline";
constexpr std::string_view kAllocatingPass = "one-shot-bufferize";

std::string summarize(Span<execution::FunctionComparison> functions) {
  int64_t same = 0, trials = 0;
  double tolerance = 0;
  for (const execution::FunctionComparison& function : functions) {
    if (function.verdict != execution::Verdict::Same) continue;
    ++same;
    trials += function.trials;
    tolerance = std::max(tolerance, function.tolerance);
  }
  if (same == 0) return "not checked";
  return fmt::format(
      "{} of {} the same, on {}{} (tested, not proved)", same,
      counted(std::ssize(functions), "function"), counted(trials, "input"),
      tolerance > 0 ? fmt::format(", to a relative tolerance of {}", tolerance) : "");
}

}  // namespace

PipelineChecker::PipelineChecker(const Invocation& invocation, Operation& module,
                                 std::function<std::unique_ptr<execution::Executor>()> makeExecutor)
    : invocation_(invocation), options_(comparisonOptionsOf(invocation.flags)) {
  options_.makeExecutor = std::move(makeExecutor);
  options_.givenInputs = givenInputsOf(invocation, module);
  options_.argumentsMayAlias = invocation.flags.flag("arguments-may-alias");
}

void PipelineChecker::count(const std::string& function, bool isChecked) {
  bool& wasChecked = *isChecked_.insert(function, true).first;
  if (wasChecked && !isChecked) ++numUnchecked_;
  wasChecked &= isChecked;
}

StageCheck PipelineChecker::check(const Stage& stage, Operation& before, Operation& after,
                                  Span<Diagnostic> remarks) {
  using execution::Verdict;
  if (stage.step && stage.step->changesMeaning) {
    for (Operation* function : functionsWithBodies(invocation_.scope(before)))
      if (StringAttr name = symbolName(*function))
        count(SymbolRefAttr::get(before.context(), name.value()).str(), /*isChecked=*/false);
    return {.summary = "not checked: it changes what one call computes, on purpose"};
  }
  std::string_view pass = stage.pass ? stage.pass->name : "";
  // What the pass has declined to free, or has not been asked to look at, is no fault of its own.
  auto declines = [](const Diagnostic& remark) {
    return remark.message.starts_with("cannot free ");
  };
  bool hasFreedAll = pass == kFreeingPass && std::ranges::none_of(remarks, declines) &&
                     !invocation_.flags.has("f");
  options_.forbidsLeaks = hasFreedAll || (options_.forbidsLeaks && pass != kAllocatingPass);
  PrintOptions plain{.renumber = true};
  if (!hasFreedAll && toString(before, plain) == toString(after, plain))
    return {.summary = "nothing changed, so nothing was run"};

  StageCheck check{.functions = execution::compareModules(before, after, options_)};
  check.summary = summarize(check.functions);
  if (!check.functions.empty()) check.verdict = Verdict::Same;
  for (const execution::FunctionComparison& function : check.functions) {
    count(function.name, function.verdict != Verdict::NotChecked);
    if (function.verdict != Verdict::Same) check.verdict = function.verdict;
    if (function.verdict != Verdict::Different) continue;
    check.summary = fmt::format("{} is {}", function.name, function.summary);
    return check;
  }
  auto leakiest =
      std::ranges::max_element(check.functions, {}, &execution::FunctionComparison::mostNewLeaks);
  if (leakiest != check.functions.end() && !noteOnLeaks(*leakiest).empty())
    check.summary += fmt::format("; {} of {}", noteOnLeaks(*leakiest), leakiest->name);
  return check;
}

void PipelineChecker::report(const Stage& stage, const StageCheck& check) const {
  for (const execution::FunctionComparison& function : check.functions) {
    if (function.verdict == execution::Verdict::Same) continue;
    bool isDifferent = function.verdict == execution::Verdict::Different;
    Diagnostic diagnostic =
        error(function.loc, "after `{}`, {} is {}", stage.title, function.name, function.summary);
    if (!function.input.empty()) diagnostic.message += fmt::format("; with {}", function.input);
    if (const std::optional<Diagnostic>& cause = function.cause) {
      bool isSaid = function.summary.ends_with(cause->message);
      diagnostic.notes.push_back({cause->loc, isDifferent ? "the trap is here"
                                              : isSaid    ? "that is here"
                                                          : cause->message});
      if (isDifferent) append(diagnostic.notes, cause->notes);
      diagnostic.help = cause->help;
    }
    if (isDifferent) throw Error(std::move(diagnostic));
    diagnostic.severity = Severity::Warning;
    invocation_.report(diagnostic);
  }
  invocation_.console.err(fmt::format("check `{}`: {}\n", stage.title, check.summary));
}

void PipelineChecker::finish() const {
  invocation_.console.err(fmt::format(
      "check: {} checked, {} unchecked\n",
      counted(static_cast<int64_t>(isChecked_.size()) - numUnchecked_, "function"), numUnchecked_));
}

std::string noteOnLeaks(const execution::FunctionComparison& function) {
  if (function.verdict != execution::Verdict::Same || function.mostNewLeaks == 0) return "";
  return fmt::format("note: up to {} in a run",
                     counted(function.mostNewLeaks, "new buffer leaks", "new buffers leak"));
}

std::optional<CacheMeasurement> CacheProfiler::measure(Operation& module, std::string_view when) {
  std::optional<execution::Cache> cache = cacheOf(invocation_.flags);
  if (!cache) return std::nullopt;
  Operation& function = entryFunction(invocation_, module);
  execution::RunOptions options = runOptionsOf(invocation_.flags);
  options.observers.push_back(&*cache);
  if (!inputs_) {
    RunArguments arguments = chooseArguments(function, invocation_.flags.all("arg"), options.seed);
    inputs_ = std::move(arguments.inputs);
    if (arguments.hasOpenSizes)
      invocation_.console.err(
          fmt::format("cache: with {}; --arg chooses others\n", arguments.generated));
  }

  CacheMeasurement measured{.function = fmt::format("@{}", symbolName(function).value())};
  if (inputs_->size() != function.region().arguments().size()) {
    measured.failure = "its signature has changed";
  } else if (auto stop = execution::Interpreter().run(function, *inputs_, options).stop) {
    measured.failure = stop->diagnostic.message;
  } else {
    measured.byBuffer = cache->byBuffer();
    measured.total = cache->total();
    for (const execution::Cache* level = cache->nextLevel(); level; level = level->nextLevel())
      measured.deeperMisses.push_back(level->total().misses);
  }
  std::string counts = fmt::format("{} in {}", counted(measured.total.misses, "miss", "misses"),
                                   counted(measured.total.accesses, "access", "accesses"));
  for (size_t index = 0; index < measured.deeperMisses.size(); ++index)
    counts += fmt::format("; {} in level {}", measured.deeperMisses[index], index + 2);
  invocation_.console.err(fmt::format(
      "cache {}: {}\n", when, measured.failure.empty() ? counts : "not run: " + measured.failure));
  return measured;
}

}  // namespace minir
