// An argument for a function, as a recipe. One recipe gives the same elements as a tensor and as a
// memref of any layout, so a function and its bufferized form can be run on equal inputs.
//
//   Input::ofInteger(3)      Input{.pattern = Pattern::Iota, .shape = {4, 8}}      Input{.seed = 7}
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/datum.h"

namespace minir::execution {

class Memory;

/// SplitMix64: the same numbers on every platform.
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
    return least + static_cast<int64_t>(next() % static_cast<uint64_t>(most - least + 1));
  }
  bool oneIn(int64_t count) { return between(1, count) == 1; }
  template <class T>
  T pick(Span<T> choices) {
    return choices[next() % choices.size()];
  }

 private:
  uint64_t state_;
};

enum class Pattern { Random, Literal, Zeros, Ones, Iota, Identity };
constexpr std::array<std::string_view, 6> kPatternNames = {"random", "literal", "zeros",
                                                           "ones",   "iota",    "identity"};

struct Input {
  /// For an integer or index argument.
  static Input ofInteger(int64_t value) {
    return {.pattern = Pattern::Literal, .literal = {value}};
  }

  Pattern pattern = Pattern::Random;
  /// All dimensions. If it is empty, the type's own, with `kDefaultSize` for each `?`.
  std::vector<int64_t> shape;
  /// The bits of the elements in row-major order, or of one that stands for all.
  std::vector<int64_t> literal;
  uint64_t seed = 0;
  /// The range of random integers. Random floats lie between -4 and 4, or above 0 if `least` does.
  int64_t least = -50;
  int64_t most = 50;
  bool hasRoundFloats = false;  ///< Only multiples of 1/4, whose sums are exact in any order.
  bool leavesGaps = false;      ///< See `LayoutChoice`.
  bool hasExtremes = false;     ///< Some elements are an `extremeNumber`.

  static constexpr int64_t kDefaultSize = 8;
};

/// An integer at an end of its range or anywhere in it, or a float such as -0.0 or a NaN.
int64_t extremeNumber(NumberType type, const Input& input, RandomBits& random);

/// `origin` names the buffer, if there is one.
Datum instantiate(Type type, const Input& input, Memory& memory, Value* origin);
/// The tensor or vector that a constant stands for.
Datum instantiate(DenseElementsAttr elements, Memory& memory, Value* origin);
/// A `memref.global` as it is at the start. One that is defined elsewhere has random elements.
Datum instantiateGlobal(Operation& global, Memory& memory, uint64_t seed);

/// "3", "random:4x8": as `minir run --arg` spells it.
std::string formatInput(Type type, const Input& input);
/// "%n = 3, %A = random:4x8", for a function's arguments.
std::string formatInputs(Operation& function, Span<Input> inputs);

/// A hash that is the same on every platform.
uint64_t hashText(std::string_view text);

}  // namespace minir::execution
