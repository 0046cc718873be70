#include "ir/containers/arena.h"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "ir/platform/posix.h"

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
constexpr size_t kChunkDoublings = 4;

}  // namespace

Arena::~Arena() {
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
  chunks_.push_back(nullptr);
  chunks_.back() = platform::allocatePages(bytes);
  next_ = static_cast<char*>(chunks_.back());
  room_ = bytes;
}

}  // namespace minir
