// `--time`: how long the compiled function takes, without compiling it or filling its arguments.
//
//   at the start           812 ms          (best of 3, spread 1%)
//   fission %j             809 ms  1.00x   (best of 3, spread 1%)
//   permute %k,%j_2        141 ms  5.76x   (best of 9, spread 2%)
//
// The best call is the one that the machine disturbed least. The spread is how close to it the
// fastest quarter of the calls lie, and is taken for the noise.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "tools/native/session.h"

namespace minir::native {

struct KernelTime {
  /// From the seconds of at least one call.
  static KernelTime of(Span<double> calls);

  /// Whether the difference is more than the noise of both.
  bool differsFrom(const KernelTime& other) const;
  /// "141 ms", in three digits.
  std::string duration() const;
  /// "best of 9, spread 2%"
  std::string method() const;

  double seconds = 0;
  double spread = 0;  ///< As a fraction of `seconds`.
  int64_t calls = 0;
};

/// The speed-up of each time in a series over the first. One that is within the noise of the first
/// has none, and one within the noise of the last change keeps the speed-up of that.
class SpeedUps {
 public:
  double next(const KernelTime& time);

 private:
  std::optional<KernelTime> first_, lastChange_;
};

struct StageTime {
  std::string failure;  ///< Why there is no time; otherwise empty.
  KernelTime time;
  double speedUp = 1;
};

Option timeFlag();

/// Times the function that `minir run` would in each version of a program, on one set of arguments.
class Stopwatch {
 public:
  Stopwatch(const Invocation& invocation, Session& session)
      : invocation_(invocation), session_(session) {}

  /// Prints the line for `stage`, or for the start if that is null. Does nothing without `--time`.
  std::optional<StageTime> measure(Operation& module, const Stage* stage);

 private:
  StageTime timeOf(Operation& module);

  const Invocation& invocation_;
  Session& session_;
  std::optional<std::vector<execution::Input>> inputs_;
  SpeedUps speedUps_;
  std::string lastText_;
  StageTime last_;
};

}  // namespace minir::native
