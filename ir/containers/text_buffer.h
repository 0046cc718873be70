// A text that grows at its end, by many small pieces. Unlike `std::string` it keeps no final zero
// and does no work out of line until it is full, which takes a tenth off the time of printing.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

namespace minir {

class TextBuffer {
 public:
  size_t size() const { return end_ - storage_.get(); }
  std::string_view text() const { return {storage_.get(), size()}; }

  void operator+=(char c) { *extend(1) = c; }
  void operator+=(std::string_view text) {
    std::copy_n(text.data(), text.size(), extend(text.size()));
  }
  void appendSpaces(size_t count) { std::fill_n(extend(count), count, ' '); }
  void appendDecimal(int64_t number) {
    constexpr size_t kLongest = 20;
    char* start = extend(kLongest);
    end_ = std::to_chars(start, start + kLongest, number).ptr;
  }
  void truncate(size_t size) { end_ = storage_.get() + size; }

 private:
  char* extend(size_t count) {
    if (count > static_cast<size_t>(limit_ - end_)) [[unlikely]]
      grow(count);
    return std::exchange(end_, end_ + count);
  }
  void grow(size_t count);

  std::unique_ptr<char[]> storage_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace minir
