#include "ir/containers/text_buffer.h"

namespace minir {

void TextBuffer::grow(size_t count) {
  constexpr size_t kLeastCapacity = 256;
  size_t capacity = std::max(kLeastCapacity, 2 * size() + count);
  auto larger = std::make_unique_for_overwrite<char[]>(capacity);
  end_ = std::copy(storage_.get(), end_, larger.get());
  limit_ = larger.get() + capacity;
  storage_ = std::move(larger);
}

}  // namespace minir
