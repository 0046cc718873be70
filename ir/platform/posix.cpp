#include "ir/platform/posix.h"

#include <regex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <new>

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

}  // namespace

void* allocatePages(size_t bytes) {
  constexpr size_t kPageBytes = 4096;
  void* pages = nullptr;
  if (posix_memalign(&pages, kPageBytes, bytes) != 0) throw std::bad_alloc();
#ifdef MADV_POPULATE_WRITE
  // One request for all the pages costs less than a fault on each.
  madvise(pages, bytes, MADV_POPULATE_WRITE);
#endif
  return pages;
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

}  // namespace minir::platform
