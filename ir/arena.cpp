#include "ir/arena.h"

#include <algorithm>
#include <new>

#include "ir/chunks.h"
#include "ir/diagnostic.h"
#include "ir/platform/posix.h"
#include "ir/platform/thread.h"

#if defined(__SANITIZE_ADDRESS__)
#define MINIR_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MINIR_ADDRESS_SANITIZER
#endif
#endif
#ifdef MINIR_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace minir {

Chunks::~Chunks() {
  for (std::span<char> chunk : taken_) {
#ifdef MINIR_ADDRESS_SANITIZER
    ASAN_UNPOISON_MEMORY_REGION(chunk.data(), chunk.size());
#endif
    platform::unmapPages(chunk);
  }
}

// Not from `malloc`, which takes small and large pieces from opposite ends of the address space.
char* Chunks::take(size_t bytes) {
  std::lock_guard lock(mutex_);
  std::span<char>& chunk = taken_.emplace_back();
  chunk = platform::mapPages(bytes);
  if (chunk.empty()) throw std::bad_alloc();
  uint64_t start = reinterpret_cast<uintptr_t>(chunk.data());
  uint64_t lowest = std::min(lowest_, start), highest = std::max(highest_, start + bytes);
  if (highest - lowest >= kNearBytes)
    fail({}, "the program passes the limit on the addresses that it may span, 16 GiB");
  lowest_ = lowest;
  highest_ = highest;
  return chunk.data();
}

Arena::Arena(Chunks& chunks) : chunks_(chunks) {}

Arena::~Arena() = default;

void Arena::release(void* memory, size_t bytes) {
  size_t granules = (bytes + kGranule - 1) / kGranule;
#ifdef MINIR_ADDRESS_SANITIZER
  ASAN_POISON_MEMORY_REGION(memory, granules * kGranule);
#else
  if (granules > 0 && granules < kSizeClasses)
    freeLists_[granules] = new (memory) FreePiece{freeLists_[granules]};
#endif
}

std::string_view Arena::copy(std::string_view text) {
  char* characters = allocateArray<char>(text.size() + 1);
  *std::ranges::copy(text, characters).out = '\0';
  return {characters, text.size()};
}

void Arena::addChunk(size_t leastBytes) {
  constexpr size_t kChunkBytes = size_t{1} << 20;
  size_t bytes = std::max(leastBytes, kChunkBytes);
  bool isFirst = !next_, isSpare = bytes == kChunkBytes && spareChunk_;
  next_ = isSpare ? std::exchange(spareChunk_, nullptr) : chunks_.take(bytes);
  room_ = bytes;
  if (isFirst) return;  // A small program touches only a few of its pages.
  if (!isSpare) platform::populatePages(next_, bytes);
  if (spareChunk_ || !worksAhead_) return;
  // Nothing waits for this before using the chunk: a page that is not there yet comes on demand.
  spareChunk_ = chunks_.take(kChunkBytes);
  preparingSpare_ = std::make_unique<platform::Thread>(
      [spare = spareChunk_] { platform::populatePages(spare, kChunkBytes); });
}

}  // namespace minir
