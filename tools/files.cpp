#include "tools/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "ir/diagnostic.h"
#include "ir/limits.h"

namespace minir {
namespace {

/// Holds back the signals that end a program, or lets them through again.
void holdInterrupts(bool hold) {
  sigset_t signals;
  sigemptyset(&signals);
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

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
  auto close = [](std::FILE* stream) { std::fclose(stream); };
  std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(path.c_str(), "rb"));
  if (!stream) fail({}, "cannot read {}: {}", path, std::strerror(errno));
  return readStream(stream.get(), path);
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat old{};
  bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    stream_ = std::fopen(path_.c_str(), "wb");
    if (!stream_) failToWrite();
    return;
  }
  if (exists && access(path_.c_str(), W_OK) != 0) failToWrite();
  if (exists) target_ = std::filesystem::canonical(path_);
  std::string temporary = fmt::format("{}.{}.tmp", target_, getpid());
  // An interrupt waits until the temporary file has been renamed or removed.
  holdInterrupts(true);
  stream_ = std::fopen(temporary.c_str(), "wbx");
  if (!stream_) {
    holdInterrupts(false);
    failToWrite();
  }
  temporary_ = std::move(temporary);
  if (exists) fchmod(fileno(stream_), old.st_mode);
}

OutputFile::~OutputFile() {
  if (stream_) std::fclose(stream_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
  holdInterrupts(false);
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) failToWrite();
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) failToWrite();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) failToWrite();
  temporary_.clear();
}

void OutputFile::failToWrite() const {
  fail({}, "cannot write {}: {}", path_, std::strerror(errno));
}

void writeFile(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace minir
