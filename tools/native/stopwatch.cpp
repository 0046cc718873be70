#include "tools/native/stopwatch.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "parser/printer.h"
#include "tools/native/executor.h"
#include "tools/run/arguments.h"
#include "tools/run/flags.h"

namespace minir::native {
namespace {

/// Two processes differ by about this much through the placing of their code and data alone.
constexpr double kLeastNoise = 0.05;
/// The same for reading the clock, in seconds.
constexpr double kNoiseOfTheClock = 30e-9;
constexpr size_t kLeastTitleWidth = 20, kMostTitleWidth = 48;

}  // namespace

KernelTime KernelTime::of(Span<double> calls) {
  std::vector<double> sorted = toVector(calls);
  std::ranges::sort(sorted);
  double best = std::max(sorted.front(), 1e-9);
  return {best, std::max(sorted[(sorted.size() + 2) / 4] / best - 1, 0.0), std::ssize(sorted)};
}

bool KernelTime::differsFrom(const KernelTime& other) const {
  double noise = std::max(spread + other.spread, kLeastNoise) * std::min(seconds, other.seconds);
  return std::abs(seconds - other.seconds) > std::max(noise, kNoiseOfTheClock);
}

std::string KernelTime::duration() const {
  double amount = seconds;
  std::string_view unit = "s";
  for (std::string_view smaller : {"ms", "us", "ns"}) {
    if (amount >= 0.9995) break;
    amount *= 1000;
    unit = smaller;
  }
  return fmt::format("{:.{}f} {}", amount,
                     amount >= 99.95 || unit == "ns" ? 0
                     : amount >= 9.995               ? 1
                                                     : 2,
                     unit);
}

std::string KernelTime::method() const {
  return fmt::format("best of {}, spread {:.0f}%", calls, 100 * spread);
}

double SpeedUps::next(const KernelTime& time) {
  if (!first_) first_ = lastChange_ = time;
  if (!time.differsFrom(*first_))
    lastChange_ = first_;
  else if (time.differsFrom(*lastChange_))
    lastChange_ = time;
  return first_->seconds / lastChange_->seconds;
}

Option timeFlag() { return flagOption("time", "time the compiled function, without its set-up"); }

StageTime Stopwatch::timeOf(Operation& module) {
  Operation& function = entryFunction(invocation_, module);
  execution::RunOptions options = runOptionsOf(invocation_.flags);
  std::unique_ptr<NativeExecutor> executor = session_.makeExecutor(Purpose::Time);
  if (!inputs_) {
    RunArguments arguments = chooseArguments(function, invocation_.flags.all("arg"), options.seed);
    inputs_ = std::move(arguments.inputs);
    if (arguments.hasOpenSizes)
      invocation_.console.err(
          fmt::format("time: with {}; --arg chooses others\n", arguments.generated));
  }
  if (inputs_->size() != function.region().arguments().size()) return {"its signature has changed"};
  if (std::optional<execution::Stop> stop = executor->run(function, *inputs_, options).stop) {
    stop->diagnostic.severity = Severity::Warning;
    invocation_.report(stop->diagnostic);
    return {stop->diagnostic.message};
  }
  KernelTime time = KernelTime::of(executor->seconds());
  return {.time = time, .speedUp = speedUps_.next(time)};
}

std::optional<StageTime> Stopwatch::measure(Operation& module, const Stage* stage) {
  if (!invocation_.flags.flag("time")) return std::nullopt;
  // A stage that has changed nothing has the time of the one before.
  std::string text = toString(module, {.renumber = true});
  if (text != std::exchange(lastText_, text)) last_ = timeOf(module);

  size_t width = kLeastTitleWidth;
  for (const Stage& any : invocation_.stages)
    width = std::clamp(any.title.size(), width, kMostTitleWidth);
  std::string outcome =
      last_.failure.empty()
          ? fmt::format("{:>8}  {:<6}  ({})", last_.time.duration(),
                        stage ? fmt::format("{:.2f}x", last_.speedUp) : "", last_.time.method())
          : "not run: " + last_.failure;
  invocation_.console.err(
      fmt::format("{:{}} {}\n", stage ? stage->title : "at the start", width, outcome));
  return last_;
}

}  // namespace minir::native
