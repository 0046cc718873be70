// `minir run`: execute one function, with no driver.
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "analysis/execution/cache.h"
#include "analysis/execution/datum.h"
#include "ir/interfaces/function_like.h"
#include "tools/command.h"
#include "tools/native/executor.h"
#include "tools/native/stopwatch.h"
#include "tools/run/arguments.h"
#include "tools/run/flags.h"
#include "tools/run/report.h"

namespace minir {
namespace {

/// A line on the terminal that appears after a second, and is wiped when the run ends.
class ProgressLine {
 public:
  explicit ProgressLine(Console& console) : console_(console) {}

  void show(int64_t steps) {
    auto seconds =
        std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - started_).count();
    if (seconds < 1 || !console_.isInteractive()) return;
    isShown_ = true;
    console_.err(fmt::format("\rrunning: {} million steps in {} s",
                             withSeparators(steps / 1'000'000), seconds));
  }
  void wipe() {
    if (isShown_) console_.err("\r\x1b[K");
  }

 private:
  using Clock = std::chrono::steady_clock;

  Console& console_;
  Clock::time_point started_ = Clock::now();
  bool isShown_ = false;
};

void printOutcome(Operation& function, const execution::Execution& run, Console& console) {
  Span<Type> types = function.as<FunctionLike>()->functionType(function).results();
  for (size_t index = 0; index < types.size(); ++index)
    console.out(formatValue(types[index], run.results[index]) + "\n");
  for (Value* argument : function.region().arguments()) {
    const execution::Datum& memref = run.arguments[argument->index()];
    if (!memref.view || !memref.view->buffer->wasWritten) continue;
    console.out(fmt::format("{} ={}{}\n", argument->label(), memref.view->rank() > 1 ? "\n" : " ",
                            formatRows(argument->type(), memref)));
  }
}

ExitStatus runFunction(const Invocation& invocation) {
  const OptionValues& flags = invocation.flags;
  Console& console = invocation.console;
  ProgressLine progress(console);
  execution::RunOptions options = runOptionsOf(flags);
  options.progress = [&](int64_t steps) { progress.show(steps); };
  options.print = [&](std::string_view text) { console.out(text); };
  options.printToError = [&](std::string_view text) { console.err(text); };
  std::optional<execution::Cache> cache = cacheOf(flags);
  bool isTimed = flags.flag("time"), isNative = isTimed || flags.flag("native");
  if (isNative && (cache || flags.flag("stats")))
    throw UsageError(
        "only the interpreter counts, so --stats and --cache do not go with --native or --time");
  if (cache) options.observers.push_back(&*cache);

  Operation& function = entryFunction(invocation, *invocation.load(invocation.arguments[0]).module);
  RunArguments arguments = chooseArguments(function, flags.all("arg"), options.seed);
  if (!arguments.generated.empty())
    console.err(fmt::format("generated from --seed {}: {}\n", options.seed, arguments.generated));
  native::Session session(invocation, isTimed);
  std::unique_ptr<native::NativeExecutor> compiled;
  if (isNative)
    compiled = session.makeExecutor(isTimed ? native::Purpose::Time : native::Purpose::Run);
  execution::Execution run =
      compiled ? compiled->run(function, arguments.inputs, options)
               : execution::Interpreter().run(function, arguments.inputs, options);
  progress.wipe();

  if (run.statistics.events > 0)
    invocation.report({.severity = Severity::Warning,
                       .loc = function.loc(),
                       .message = fmt::format(
                           "unknown ops or external functions ran {}; they changed no memory, and "
                           "their results were made up",
                           counted(run.statistics.events, "time"))});
  if (run.stop) {
    if (run.stop->diagnostic.help.empty()) run.stop->diagnostic.help = adviceFor(run.stop->kind);
    throw Error(std::move(run.stop->diagnostic));
  }
  printOutcome(function, run, console);
  if (flags.flag("stats")) console.err(formatStatistics(run.statistics));
  if (cache) console.err(formatCacheReport(*cache));
  if (isTimed) {
    auto time = native::KernelTime::of(compiled->seconds());
    console.err(fmt::format("time: {} ({})\n", time.duration(), time.method()));
  }
  return kDone;
}

}  // namespace

Command runFunctionCommand() {
  std::vector<Option> flags{
      textOption("f", "NAME", "run this function, not @main or the only public one"),
      flagOption("stats", "count ops, loads, stores, allocations, copies, peak memory and leaks"),
      cacheFlag(),
      native::timeFlag(),
  };
  return {
      .name = "run",
      .usage = "FILE",
      .summary = "execute a function",
      .details =
          "Prints each result on a line, then the memref arguments that were written.\n"
          "Anything undefined, such as an access out of bounds or a race, is an error.\n\n"
          "A VALUE is a literal (3, 0.5, [[1,2],[3,4]]) or one of zeros, ones, iota, identity and\n"
          "random, with a shape where that is dynamic (iota:4x8). @FILE reads one from a file, "
          "and\n"
          "%B is the buffer of another argument. The rest are generated.\n\n"
          "  minir run mm.mlir -f matmul --arg A=iota --arg B=identity --arg n=8 --stats\n",
      .flags = joinFlags({flags, native::nativeFlags(), interpreterFlags()}),
      .run = runFunction};
}

}  // namespace minir
