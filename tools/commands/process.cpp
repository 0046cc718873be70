// The command as a process: the standard streams, and the signals that a failed write would raise.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "ir/platform/posix.h"
#include "tools/commands/command_line.h"
#include "tools/files.h"

namespace minir {
namespace {

class StandardStreams final : public Console {
 public:
  void out(std::string_view text) override {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) failToWrite();
  }
  void err(std::string_view text) override {
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
  }
  std::string readStandardInput() override {
    if (platform::isTerminal(stdin)) err("minir: note: reading standard input; Ctrl-D ends it\n");
    return readStream(stdin, "standard input");
  }
  std::optional<platform::FileIdentity> inputFile() const override {
    return platform::identityOf(stdin);
  }
  std::optional<platform::FileIdentity> outputFile() const override {
    return platform::identityOf(stdout);
  }
  bool isInteractive() const override { return platform::isTerminal(stderr); }

  static void flush() {
    if (std::fflush(stdout) != 0) failToWrite();
  }

 private:
  [[noreturn]] static void failToWrite() {
    // Whoever closes a pipe early, as `head` does, has seen enough and needs no message.
    if (errno == EPIPE) std::_Exit(kFailed);
    fail({}, "cannot write to standard output: {}", std::strerror(errno));
  }
};

}  // namespace

int runMinir(const Registry& registry, int argc, const char* const* argv) {
  platform::ignoreWriteSignals();
  StandardStreams console;
  int status = runCommandLine(registry, std::vector<std::string>(argv + 1, argv + argc), console);
  try {
    StandardStreams::flush();
  } catch (const Error& fault) {
    if (status == kDone) console.report(Sources(), fault.diagnostic());
    return kFailed;
  }
  return status;
}

}  // namespace minir
