#include "ir/platform/posix.h"

#include <fcntl.h>
#include <poll.h>
#include <regex.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "ir/platform/process.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every header has it.

namespace minir::platform {
namespace {

constexpr std::array<int, 3> kInterrupts = {SIGINT, SIGTERM, SIGHUP};

std::optional<FileIdentity> identityIn(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity{static_cast<uint64_t>(status.st_dev), static_cast<uint64_t>(status.st_ino)};
}

/// The signals of `kInterrupts` whose bits are set.
sigset_t interruptSet(unsigned bits) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t index = 0; index < kInterrupts.size(); ++index)
    if ((bits >> index & 1) != 0) sigaddset(&set, kInterrupts[index]);
  return set;
}

/// Takes a held signal that has arrived, unless the process was started to ignore it.
bool takeInterrupt() {
  sigset_t pending;
  sigpending(&pending);
  for (size_t index = 0; index < kInterrupts.size(); ++index) {
    if (sigismember(&pending, kInterrupts[index]) != 1) continue;
    sigset_t one = interruptSet(1U << index);
    int taken = 0;
    struct sigaction action{};
    sigwait(&one, &taken);
    sigaction(taken, nullptr, &action);
    if (action.sa_handler != SIG_IGN) return true;
  }
  return false;
}

/// A child, with our ends of a pipe to each of its first four descriptors. It does not outlive
/// this.
class RunningChild {
 public:
  explicit RunningChild(const Child& child) : child_(child), unsent_(child.input) {}
  RunningChild(const RunningChild&) = delete;
  RunningChild& operator=(const RunningChild&) = delete;
  ~RunningChild() {
    if (id_ > 0 && kill(child_.hasChildren ? -id_ : id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
    for (pollfd& end : ends_) closeEnd(end);
  }

  /// Returns 0, or the number of the error.
  int start() {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    std::vector<int> theirs;
    int failure = 0;
    for (int number = 0; number < kNumPipes && failure == 0; ++number) {
      std::array<int, 2> both{};
      failure = openPipe(both);
      if (failure != 0) break;
      ends_[number] = {both[number == 0 ? 1 : 0],
                       static_cast<short>(number == 0 ? POLLOUT : POLLIN), 0};
      fcntl(ends_[number].fd, F_SETFL, O_NONBLOCK);
      posix_spawn_file_actions_adddup2(&actions, theirs.emplace_back(both[number == 0 ? 0 : 1]),
                                       number);
    }
    if (failure == 0) failure = spawn(actions);
    posix_spawn_file_actions_destroy(&actions);
    for (int descriptor : theirs) close(descriptor);
    return failure;
  }

  ChildEnd finish() {
    constexpr int kMillisecondsBetweenLooks = 50;
    int status = 0;
    for (bool hasEnded = false; !hasEnded;) {
      if (child_.mayGoOn && !child_.mayGoOn()) return {ChildEnd::Killed, ""};
      bool isOpen =
          std::any_of(ends_.begin() + 1, ends_.end(), [](pollfd end) { return end.fd >= 0; });
      if (!isOpen) hasEnded = waitpid(id_, &status, WNOHANG) != 0;
      if (hasEnded) id_ = 0;
      if (!hasEnded && poll(ends_.data(), kNumPipes, isOpen ? kMillisecondsBetweenLooks : 1) > 0)
        exchange();
      if (takeInterrupt()) return {ChildEnd::Interrupted, ""};
    }
    if (WIFSIGNALED(status)) return {ChildEnd::Failed, strsignal(WTERMSIG(status))};
    if (WEXITSTATUS(status) == 0) return {};
    return {ChildEnd::Failed, "exit status " + std::to_string(WEXITSTATUS(status))};
  }

 private:
  static constexpr int kNumPipes = 4;

  /// Its ends lie above the descriptors that the child is given, and no other child inherits them.
  static int openPipe(std::array<int, 2>& both) {
    if (pipe(both.data()) != 0) return errno;
    for (int& end : both) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, kNumPipes)));
    return both[0] < 0 || both[1] < 0 ? EMFILE : 0;
  }

  static void closeEnd(pollfd& end) {
    if (end.fd >= 0) close(std::exchange(end.fd, -1));
  }

  int spawn(const posix_spawn_file_actions_t& actions) {
    auto pointersTo = [](const std::vector<std::string>& words) {
      std::vector<char*> pointers;
      pointers.reserve(words.size());
      for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
      return pointers;
    };
    std::vector<char*> arguments = pointersTo(child_.command),
                       variables = pointersTo(child_.environment);
    for (char** ours = environ; *ours; ++ours) {
      std::string_view name(*ours, std::strcspn(*ours, "=") + 1);
      if (std::ranges::none_of(child_.environment,
                               [&](const std::string& set) { return set.starts_with(name); }))
        variables.push_back(*ours);
    }
    arguments.push_back(nullptr);
    variables.push_back(nullptr);
    sigset_t none = interruptSet(0), ignoredHere = none;
    sigaddset(&ignoredHere, SIGPIPE);
    sigaddset(&ignoredHere, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &ignoredHere);
    posix_spawnattr_setflags(&attributes,
                             static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                (child_.hasChildren ? POSIX_SPAWN_SETPGROUP : 0)));
    int failure =
        posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), variables.data());
    posix_spawnattr_destroy(&attributes);
    if (failure != 0) id_ = 0;
    return failure;
  }

  /// Writes and reads what the pipes are ready for.
  void exchange() {
    if (pollfd& input = ends_[0]; input.fd >= 0 && input.revents != 0) {
      ssize_t count =
          (input.revents & POLLERR) != 0 ? 0 : write(input.fd, unsent_.data(), unsent_.size());
      if (count > 0) unsent_.remove_prefix(count);
      if (count == 0 || unsent_.empty() || (count < 0 && errno != EAGAIN)) closeEnd(input);
    }
    std::array<char, 1 << 16> buffer;
    for (int number = 1; number < kNumPipes; ++number) {
      if (ends_[number].fd < 0 || ends_[number].revents == 0) continue;
      ssize_t count = read(ends_[number].fd, buffer.data(), buffer.size());
      if (count == 0 || (count < 0 && errno != EAGAIN)) closeEnd(ends_[number]);
      if (const auto& reader = child_.readers[number - 1]; count > 0 && reader)
        reader({buffer.data(), static_cast<size_t>(count)});
    }
  }

  const Child& child_;
  std::string_view unsent_;
  pid_t id_ = 0;
  std::array<pollfd, kNumPipes> ends_ = {{{-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}}};
};

}  // namespace

std::span<char> mapPages(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? std::span<char>() : std::span(static_cast<char*>(start), bytes);
}

void unmapPages(std::span<char> pages) { munmap(pages.data(), pages.size()); }

void populatePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  constexpr size_t kPageBytes = 4096;
  if (std::align(kPageBytes, kPageBytes, memory, bytes))
    madvise(memory, bytes, MADV_POPULATE_WRITE);
#endif
}

std::optional<FileIdentity> identityOf(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? identityIn(status) : std::nullopt;
}

std::optional<FileIdentity> identityOf(std::FILE* stream) {
  struct stat status{};
  return fstat(fileno(stream), &status) == 0 ? identityIn(status) : std::nullopt;
}

uint64_t sizeOf(std::FILE* stream) {
  struct stat status{};
  return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::FILE* openDescriptor(int descriptor) {
  int copy = dup(descriptor);
  if (copy < 0) return nullptr;
  std::FILE* stream = fdopen(copy, "wb");
  if (!stream) close(copy);
  return stream;
}

int64_t processId() { return getpid(); }

void ignoreWriteSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

HeldInterrupts::HeldInterrupts() {
  sigset_t all = interruptSet(~0U);
  sigset_t before = interruptSet(0);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  for (size_t index = 0; index < kInterrupts.size(); ++index)
    if (sigismember(&before, kInterrupts[index]) == 0) heldHere_ |= 1U << index;
}

HeldInterrupts::~HeldInterrupts() {
  sigset_t held = interruptSet(heldHere_);
  pthread_sigmask(SIG_UNBLOCK, &held, nullptr);
}

std::optional<bool> searchRegex(const std::string& pattern, const std::string& text) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return std::nullopt;
  bool isFound = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return isFound;
}

ChildEnd runChild(const Child& child) {
  RunningChild running(child);
  if (int failure = running.start(); failure != 0)
    return {ChildEnd::NotStarted, std::strerror(failure)};
  return running.finish();
}

std::optional<std::string> makePrivateDirectory(const std::string& prefix) {
  std::string path = prefix + "XXXXXX";
  return mkdtemp(path.data()) ? std::optional(path) : std::nullopt;
}

}  // namespace minir::platform
