// The text of numbers, strings and names, as mlir-opt writes them.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/types.h"

namespace minir {

template <std::integral Integer>
void appendDecimal(std::string& out, Integer number) {
  std::array<char, 20> digits;
  char* first = digits.data();
  out.append(first, std::to_chars(first, first + digits.size(), number).ptr - first);
}

/// Two upper-case digits for each byte.
void appendHexBytes(std::string& out, std::string_view bytes);
/// In double quotes, with `\0A` and the like for all but printable ASCII.
void appendQuoted(std::string& out, std::string_view text);
/// Bare if it is an identifier, and otherwise in quotes.
void appendIdentifierOrQuoted(std::string& out, std::string_view name);

/// Text that reads back as the same bits: `1.500000e+00` if six digits are enough, or else
/// `0.33333333333333331`, or else `0x7FC00000`. Returns whether it is decimal.
bool appendFloat(std::string& out, FloatType type, uint64_t bits);

}  // namespace minir
