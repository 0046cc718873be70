#include "tools/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <memory>

#include "ir/diagnostic.h"
#include "ir/limits.h"

namespace minir {
namespace {

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using OpenStream = std::unique_ptr<std::FILE, CloseStream>;

/// A name beside the file that is to be replaced. Whatever has that name goes away with this
/// object, and interrupts wait until then, so that nothing is left behind.
class TemporaryName {
 public:
  explicit TemporaryName(const std::string& target)
      : path(fmt::format("{}.{}.tmp", target, getpid())) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&interrupts, signal);
    pthread_sigmask(SIG_BLOCK, &interrupts, &heldBefore_);
  }
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName() {
    std::remove(path.c_str());
    pthread_sigmask(SIG_SETMASK, &heldBefore_, nullptr);
  }

  const std::string path;

 private:
  sigset_t heldBefore_{};
};

}  // namespace

std::string readStream(std::FILE* stream, const std::string& name) {
  auto checkSize = [&](size_t bytes) {
    if (bytes >= kMaxSourceBytes) fail({}, "{} passes the limit on source size, 2 GiB", name);
  };
  std::string text;
  if (struct stat status{}; fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
    checkSize(status.st_size);
    text.reserve(status.st_size);
  }
  std::array<char, 1 << 16> piece;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  while (size_t bytes = std::fread(piece.data(), 1, piece.size(), stream)) {
    checkSize(text.size() + bytes);
    text.append(piece.data(), bytes);
  }
  if (std::ferror(stream) != 0) fail({}, "cannot read {}: {}", name, std::strerror(errno));
  return text;
}

std::string readFile(const std::string& path) {
  OpenStream stream(std::fopen(path.c_str(), "rb"));
  if (!stream) fail({}, "cannot read {}: {}", path, std::strerror(errno));
  return readStream(stream.get(), path);
}

void writeFile(const std::string& path, TextSource source) {
  auto check = [&](bool hasWorked) {
    if (!hasWorked) fail({}, "cannot write {}: {}", path, std::strerror(errno));
  };
  auto fill = [&](const std::string& name, const char* mode, const struct stat* like) {
    OpenStream stream(std::fopen(name.c_str(), mode));
    check(stream != nullptr);
    if (like) fchmod(fileno(stream.get()), like->st_mode);
    source([&](std::string_view text) {
      check(std::fwrite(text.data(), 1, text.size(), stream.get()) == text.size());
    });
    check(std::fclose(stream.release()) == 0);
  };

  struct stat old{};
  bool exists = stat(path.c_str(), &old) == 0;
  // A rename would replace a device or a pipe itself.
  if (exists && !S_ISREG(old.st_mode)) return fill(path, "wb", nullptr);
  check(!exists || access(path.c_str(), W_OK) == 0);
  std::string target = exists ? std::filesystem::canonical(path).string() : path;
  TemporaryName temporary(target);
  fill(temporary.path, "wbx", exists ? &old : nullptr);
  check(std::rename(temporary.path.c_str(), target.c_str()) == 0);
}

void writeFile(const std::string& path, std::string_view text) {
  writeFile(path, [&](TextSink write) { write(text); });
}

}  // namespace minir
