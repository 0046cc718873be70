// Where an op or a block argument came from, in 32 bits. `Sources` turns one into a line and
// column.
#pragma once

#include <cstdint>

namespace minir {

/// An offset into the loaded sources or, with the top bit set, the index of a written `loc(...)`.
class Location {
 public:
  /// No place at all.
  constexpr Location() = default;
  static constexpr Location atOffset(uint32_t offset) { return Location(offset); }
  static constexpr Location atIndex(uint32_t index) { return Location(index | kIndexBit); }

  constexpr bool isKnown() const { return bits_ != kUnknown; }
  constexpr bool isOffset() const { return (bits_ & kIndexBit) == 0; }
  /// The offset or the index.
  constexpr uint32_t number() const { return bits_ & ~kIndexBit; }
  constexpr bool operator==(const Location&) const = default;

 private:
  static constexpr uint32_t kIndexBit = 0x80000000U;
  static constexpr uint32_t kUnknown = 0xffffffffU;
  constexpr explicit Location(uint32_t bits) : bits_(bits) {}

  uint32_t bits_ = kUnknown;
};

}  // namespace minir
