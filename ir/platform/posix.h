// All that minir asks of the operating system beyond standard C++. To port it, rewrite this
// folder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>

namespace minir::platform {

/// Fresh memory, straight from the system; empty if there is none.
std::span<char> mapPages(size_t bytes);
void unmapPages(std::span<char> pages);
/// For memory that is about to be filled: one request for its pages costs less than a fault on
/// each.
void populatePages(void* memory, size_t bytes);

/// What all names of one regular file share, links included.
struct FileIdentity {
  uint64_t device = 0;
  uint64_t number = 0;
  bool operator==(const FileIdentity&) const = default;
};
/// Nothing unless it is a regular file.
std::optional<FileIdentity> identityOf(const std::string& path);
std::optional<FileIdentity> identityOf(std::FILE* stream);
/// 0 unless it is a regular file.
uint64_t sizeOf(std::FILE* stream);
bool isTerminal(std::FILE* stream);
/// A stream that writes where an open descriptor does, from its position on. Null on failure.
std::FILE* openDescriptor(int descriptor);

int64_t processId();
/// Makes a write to a closed pipe, or past the limit on file size, fail and not end the process.
void ignoreWriteSignals();

/// While it lives, the signals that ask the process to end have to wait.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

 private:
  unsigned heldHere_ = 0;  // A bit for each of those signals that was not held already.
};

/// Whether an extended regular expression matches a part of `text`; nothing if it is malformed.
std::optional<bool> searchRegex(const std::string& pattern, const std::string& text);

}  // namespace minir::platform
