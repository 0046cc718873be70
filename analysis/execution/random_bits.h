// Seeded random numbers that are the same on every platform, which the standard distributions are
// not. The state is one word (SplitMix64), so each argument and each event can start its own.
#pragma once

#include <cstdint>

#include "ir/containers/span.h"

namespace minir::execution {

class RandomBits {
 public:
  explicit RandomBits(uint64_t seed) : state_(seed) {}
  uint64_t next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
  }
  /// Both ends are included.
  int64_t between(int64_t least, int64_t most) {
    uint64_t count = static_cast<uint64_t>(most) - least + 1;  // 0 for all 2^64.
    return static_cast<int64_t>(least + (count == 0 ? next() : next() % count));
  }
  bool oneIn(int64_t count) { return between(1, count) == 1; }
  template <class T>
  T pick(Span<T> choices) {
    return choices[next() % choices.size()];
  }

 private:
  uint64_t state_;
};

}  // namespace minir::execution
