#include "tools/native/session.h"

#include <utility>

#include "tools/native/executor.h"

namespace minir::native {

std::vector<Option> nativeFlags() {
  constexpr int64_t kMostThreads = 4096;
  return {flagOption("native", "compile with $CC or cc, and run that in place of the interpreter"),
          integerOption("threads", "for the parallel loops of compiled code (default: all cores)",
                        {}, 1, kMostThreads)};
}

Session::Session(const Invocation& invocation, bool isTimed) : invocation_(invocation) {
  if (invocation.flags.has("threads") && !invocation.flags.flag("native") && !isTimed)
    throw UsageError(
        "--threads is for compiled code, so it needs --native; the interpreter has one thread");
}

std::unique_ptr<NativeExecutor> Session::makeExecutor(Purpose purpose) {
  say("note: compiled code does not trap; to find an access out of bounds or a race, use the "
      "interpreter\n");
  return std::make_unique<NativeExecutor>(NativeOptions{
      .threads = invocation_.flags.optionalInteger("threads").value_or(0),
      .isCompared = purpose == Purpose::Compare,
      .isTimed = purpose == Purpose::Time,
      .progress = [this](std::string_view activity) { showProgress(activity); },
      .note = [this](std::string_view text) { say(text); },
      .printError = [this](std::string_view text) { invocation_.console.err(text); }});
}

std::function<std::unique_ptr<execution::Executor>()> Session::comparingExecutors() {
  if (!invocation_.flags.flag("native")) return nullptr;
  return [this] { return makeExecutor(Purpose::Compare); };
}

/// On a terminal, from the second second on, a line says what is being waited for.
void Session::showProgress(std::string_view activity) {
  auto seconds = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - started_).count();
  std::string line =
      activity.empty() || seconds < 1 ? "" : fmt::format("{}: {} s", activity, seconds);
  if (line == shown_ || !invocation_.console.isInteractive()) return;
  invocation_.console.err("\r\x1b[K" + line);
  shown_ = std::move(line);
}

void Session::say(std::string_view text) {
  if (!contains(notes_, text)) invocation_.console.err(notes_.emplace_back(text));
}

}  // namespace minir::native
