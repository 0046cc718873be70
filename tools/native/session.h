// `--native` and `--threads` on the command line: the executors that one command makes, and what it
// tells the user of them.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "tools/command.h"

namespace minir::native {

class NativeExecutor;

/// `--native` and `--threads`.
std::vector<Option> nativeFlags();

enum class Purpose { Run, Compare, Time };

class Session {
 public:
  /// Throws `UsageError` for `--threads` where nothing is compiled.
  Session(const Invocation& invocation, bool isTimed);

  /// It must not outlive the session. The first one says that compiled code does not trap.
  std::unique_ptr<NativeExecutor> makeExecutor(Purpose purpose);

  /// For `ComparisonOptions`; empty without `--native`.
  std::function<std::unique_ptr<execution::Executor>()> comparingExecutors();

 private:
  using Clock = std::chrono::steady_clock;
  void showProgress(std::string_view activity);
  void say(std::string_view text);

  const Invocation& invocation_;
  Clock::time_point started_ = Clock::now();
  std::string shown_;
  std::vector<std::string> notes_;  // Those that have been given.
};

}  // namespace minir::native
