// Which names the printer has handed out, and which of them are in scope.
//
// A name is held as a stem and the number that ends it: `%7`, `%arg7`, `%x_7`. A large function has
// many names but few stems, so the names in use are a few rows of bits. The stems are kept from one
// function to the next, as those mostly repeat them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/containers/text_buffer.h"

namespace minir {

struct NumberedName {
  static constexpr uint32_t kNoNumber = UINT32_MAX;
  static constexpr uint32_t kEmptyStem = 0;
  static constexpr uint32_t kArgumentStem = 1;

  uint32_t stem = kEmptyStem;
  uint32_t number = kNoNumber;
};

class NamePool {
 public:
  NamePool();

  /// Makes every name free again. Those that were handed out can still be written.
  void startOver();
  NumberedName split(std::string_view name);
  /// The stem `name_`.
  uint32_t suffixedStem(NumberedName name);
  /// With its `%`.
  void write(TextBuffer& out, NumberedName name) const {
    out += stems_[name.stem].spelling;
    if (name.number != NumberedName::kNoNumber) out.appendDecimal(name.number);
  }

  /// False if the name has been handed out since the start, even in a scope that has ended.
  bool claimUnused(NumberedName name);
  /// Each stem counts its own suffixes, so a million copies of one name take a million steps.
  NumberedName claimNextSuffix(uint32_t stem);
  /// False if the name is in scope already.
  bool enterScope(NumberedName name);
  void leaveScope(NumberedName name) { usageOf(name).inScope &= ~bitOf(name); }

 private:
  /// For 64 names of one stem.
  struct Usage {
    uint64_t inScope = 0;
    uint64_t ever = 0;
  };
  struct Stem {
    std::string_view spelling;
    uint32_t suffixed = NumberedName::kEmptyStem;  // `spelling_`, once that is known.
    uint32_t round = 0;                            // That of the two members below.
    uint32_t lastSuffix = 0;
    Usage first;  // For the stem alone, and with the numbers up to 62.
  };

  uint32_t stemFor(std::string_view text);
  Stem& current(uint32_t stem);
  Usage& usageOf(NumberedName name);
  /// `kNoNumber` wraps round to the first bit.
  static uint32_t positionOf(NumberedName name) { return name.number + 1; }
  static uint64_t bitOf(NumberedName name) { return uint64_t{1} << positionOf(name) % 64; }

  std::vector<Stem> stems_;
  std::deque<std::string> spellings_;
  HashMap<std::string_view, uint32_t> stemsByText_;
  HashMap<uint64_t, Usage> laterUsage_;
  uint32_t round_ = 0;
};

}  // namespace minir
