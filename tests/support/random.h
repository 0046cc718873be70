// Seeded random choices for generated programs, the same with every compiler and library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "analysis/execution/random_bits.h"

namespace minir {

class Random {
 public:
  explicit Random(uint64_t seed) : bits_(seed) {}

  /// From `least` to `most`, both included.
  int between(int least, int most) { return static_cast<int>(bits_.between(least, most)); }
  bool chance(int percent) { return between(0, 99) < percent; }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return bits_.pick<T>(choices);
  }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return bits_.pick<T>(choices);
  }

 private:
  execution::RandomBits bits_;
};

}  // namespace minir
