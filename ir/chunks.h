// The pages behind the arenas of one context, which all lie near each other (containers/near.h).
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace minir {

class Chunks {
 public:
  Chunks() = default;
  Chunks(const Chunks&) = delete;
  Chunks& operator=(const Chunks&) = delete;
  ~Chunks();

  /// For any thread. Throws `Error` if the chunks would span more than `kNearBytes`.
  char* take(size_t bytes);

 private:
  std::mutex mutex_;
  std::vector<std::span<char>> taken_;
  uint64_t lowest_ = UINT64_MAX;
  uint64_t highest_ = 0;
};

}  // namespace minir
