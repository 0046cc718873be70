#include "ir/containers/arena.h"

#include <algorithm>
#include <cstdlib>
#include <new>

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
namespace {

constexpr size_t kFirstChunkBytes = size_t{32} << 10;
constexpr size_t kChunksOfEachSize = 4;
constexpr size_t kChunkDoublings = 5;
constexpr size_t kFullChunkBytes = kFirstChunkBytes << kChunkDoublings;

}  // namespace

Arena::Arena() = default;

Arena::~Arena() {
  preparingSpare_.reset();
  for (void* chunk : chunks_) std::free(chunk);
}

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

// Chunks double in size for a while, so that a small program touches little memory.
void Arena::addChunk(size_t leastBytes) {
  size_t bytes = std::max(leastBytes, kFirstChunkBytes << std::min(
                                          chunks_.size() / kChunksOfEachSize, kChunkDoublings));
  if (bytes == kFullChunkBytes && spareChunk_) {
    next_ = std::exchange(spareChunk_, nullptr);
  } else {
    next_ = newChunk(bytes);
    platform::populatePages(next_, bytes);
  }
  room_ = bytes;
  if (bytes != kFullChunkBytes || !worksAhead_) return;
  // Nothing waits for this before using the chunk: a page that is not there yet comes on demand.
  spareChunk_ = newChunk(bytes);
  preparingSpare_ = std::make_unique<platform::Thread>(
      [spare = spareChunk_] { platform::populatePages(spare, kFullChunkBytes); });
}

char* Arena::newChunk(size_t bytes) {
  void*& chunk = chunks_.emplace_back();
  chunk = std::malloc(bytes);
  if (!chunk) throw std::bad_alloc();
  return static_cast<char*>(chunk);
}

}  // namespace minir
