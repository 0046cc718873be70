// The memory of one context: handed out by bumping a pointer, and freed all at once.
//
// Nothing that lives here has a destructor. A released piece waits on a list for the next request
// of its size, so a pass that rewrites a program many times does not grow it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "ir/containers/near.h"

namespace minir {

class Chunks;
namespace platform {
class Thread;
}

/// One thread's. Any piece may hold a `Near` pointer to any other from the same `Chunks`.
class Arena {
 public:
  explicit Arena(Chunks& chunks);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Uninitialised memory, aligned for pointers and 64-bit numbers.
  void* allocate(size_t bytes) {
    size_t granules = (bytes + kGranule - 1) / kGranule;
    if (granules < kSizeClasses && freeLists_[granules])
      return std::exchange(freeLists_[granules], freeLists_[granules]->next);
    bytes = granules * kGranule;
    if (bytes > room_) addChunk(bytes);
    room_ -= bytes;
    return std::exchange(next_, next_ + bytes);
  }
  template <class T>
  T* allocateArray(size_t count) {
    return static_cast<T*>(allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
  }
  /// Gives a piece back. Under AddressSanitizer it is poisoned and never reused.
  void release(void* memory, size_t bytes);
  /// A lasting copy, followed by a zero byte.
  std::string_view copy(std::string_view text);
  /// Fresh pages take the system a tenth as long to provide as minir takes to fill them. With this,
  /// a large arena has another thread ask for those of its next chunk.
  void setWorksAhead(bool worksAhead) { worksAhead_ = worksAhead; }

 private:
  static constexpr size_t kGranule = kNearStep;
  static constexpr size_t kSizeClasses = 128;
  struct FreePiece {
    FreePiece* next;
  };

  void addChunk(size_t leastBytes);

  Chunks& chunks_;
  char* next_ = nullptr;
  size_t room_ = 0;
  std::array<FreePiece*, kSizeClasses> freeLists_{};
  bool worksAhead_ = false;
  char* spareChunk_ = nullptr;
  std::unique_ptr<platform::Thread> preparingSpare_;
};

}  // namespace minir
