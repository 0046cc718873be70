#include "tools/native/executor.h"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/native/messages.h"

namespace minir::native {
namespace {

using execution::Stop;
using execution::StopKind;

/// Comparisons have a budget of steps, and compiled code counts none. By default this gives the
/// runs of a function 20 s.
constexpr double kStepsInASecond = 1e7;

}  // namespace

void NativeExecutor::compileFor(Operation& function) {
  Operation* module = &function;
  while (module->parentOp()) module = module->parentOp();
  entries_ = options_.entries;
  if (entries_.empty() && options_.isCompared)
    walk(*module, [&](Operation& op) {
      if (op.is<FunctionLike>() && !op.region().empty()) entries_.push_back(&op);
    });
  if (!contains(entries_, &function)) entries_.push_back(&function);
  try {
    harness_ = writeHarness(
        *module, entries_, {.isCompared = options_.isCompared, .clearsBuffers = !options_.isTimed});
  } catch (const Error& error) {
    notLowered_ = error.diagnostic();
    return;
  }
  program_ = compile(options_.compiler, harness_.source, options_.threads != 1,
                     [&] { options_.progress("compiling"); });
  options_.progress("");
  if (harness_.source.isParallel && options_.threads != 1 && !program_.usesOpenMP)
    options_.note(fmt::format("note: `{}` has no OpenMP, so parallel loops run on one core\n",
                              options_.compiler.command.front()));
}

void NativeExecutor::call(Operation& function, Span<execution::Input> inputs,
                          const execution::RunOptions& options, execution::Execution& execution) {
  Call call(function, inputs, harness_.globals, options);
  std::string arguments = call.encodeArguments(), outcome;
  auto started = std::chrono::steady_clock::now();
  auto hasStepsLeft = [&] {
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    execution.statistics.steps =
        call.steps() + static_cast<int64_t>(taken.count() * kStepsInASecond);
    return execution.statistics.steps <= options.limits.steps;
  };
  platform::Child child = {
      .command = {std::to_string(std::ranges::find(entries_, &function) - entries_.begin()),
                  options_.isTimed ? "1" : "0"},
      .environment = {"OMP_STACKSIZE=100M"},
      .input = arguments};
  if (options_.threads > 0)
    child.environment.push_back(fmt::format("OMP_NUM_THREADS={}", options_.threads));
  child.readers[0] = [&](std::string_view text) {
    options_.progress("");
    options.print ? options.print(text) : static_cast<void>(execution.output += text);
  };
  child.readers[1] = [&](std::string_view text) {
    options_.progress("");
    options_.printError(text);
  };
  child.readers[2] = [&](std::string_view bytes) { outcome += bytes; };
  child.mayGoOn = [&] {
    options_.progress(options_.isTimed ? "timing" : "running");
    return hasStepsLeft();
  };
  platform::ChildEnd end = runCompiled(program_, child);
  options_.progress("");

  if (end.kind == platform::ChildEnd::Killed)
    execution::stop(
        StopKind::StepLimit,
        "the compiled program ran for more than {:g} s, which count as the limit of {} steps",
        static_cast<double>(options.limits.steps) / kStepsInASecond, options.limits.steps);
  int64_t stop = INT64_MAX;
  if (outcome.size() >= sizeof stop) std::memcpy(&stop, outcome.data(), sizeof stop);
  const std::vector<Diagnostic>& stops = harness_.source.stops;
  if (end.kind == platform::ChildEnd::Failed || stop >= std::ssize(stops)) {
    Diagnostic crash = error({}, "the compiled program crashed: {}",
                             end.reason.empty() ? "it gave no results" : end.reason);
    crash.help = "run it without --native: the interpreter stops at the op that goes wrong";
    throw Stop{StopKind::Trap, std::move(crash)};
  }
  if (stop >= 0)
    throw Stop{stops[stop].message.starts_with("assertion failed") ? StopKind::Trap
                                                                   : StopKind::NotExecutable,
               stops[stop], /*isLocated=*/true};
  seconds_ = call.decodeOutcome(std::string_view(outcome).substr(sizeof stop), execution);
}

execution::Execution NativeExecutor::run(Operation& function, Span<execution::Input> inputs,
                                         const execution::RunOptions& options) {
  if (!contains(entries_, &function)) compileFor(function);
  execution::Execution execution;
  try {
    if (notLowered_) throw Stop{StopKind::NotExecutable, *notLowered_, /*isLocated=*/true};
    call(function, inputs, options, execution);
  } catch (Stop& stop) {
    if (!stop.isLocated) stop.diagnostic.loc = function.loc();
    execution.stop = std::move(stop);
  }
  return execution;
}

}  // namespace minir::native
