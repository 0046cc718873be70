// libc++ has no `from_chars` for floats, and `strtod` takes the decimal point from the locale. So
// the text is taken apart here, into digits and a power of ten: 1.25e3 is 125 * 10^1.
#include "ir/float_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

namespace minir {
namespace {

/// Those that a double holds exactly.
constexpr std::array<double, 23> kPowersOfTen = [] {
  std::array<double, 23> powers{1};
  for (size_t n = 1; n < powers.size(); ++n) powers[n] = 10 * powers[n - 1];
  return powers;
}();

bool takeCharacter(std::string_view& text, char c) {
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view takeDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// The double nearest to the digits of `whole` and then `fraction`, times 10^`exponent`.
double scaledDigits(std::string_view whole, std::string_view fraction, int64_t exponent) {
  // If both factors are exact, one operation rounds correctly: Clinger's fast path.
  if (whole.size() + fraction.size() <= 15 && std::abs(exponent) < std::ssize(kPowersOfTen)) {
    int64_t digits = 0;
    for (std::string_view part : {whole, fraction})
      for (char digit : part) digits = 10 * digits + (digit - '0');
    auto exact = static_cast<double>(digits);
    return exponent < 0 ? exact / kPowersOfTen[-exponent] : exact * kPowersOfTen[exponent];
  }
  std::string text(whole);
  text.append(fraction).append("e").append(std::to_string(exponent));
  return std::strtod(text.c_str(), nullptr);
}

std::optional<double> parseMagnitude(std::string_view text) {
  auto isWord = [&](std::string_view word) {
    return std::ranges::equal(text, word, [](char typed, char c) { return (typed | ' ') == c; });
  };
  if (isWord("inf") || isWord("infinity")) return std::numeric_limits<double>::infinity();
  if (isWord("nan")) return std::numeric_limits<double>::quiet_NaN();

  std::string_view whole = takeDigits(text);
  std::string_view fraction = takeCharacter(text, '.') ? takeDigits(text) : "";
  if (whole.empty() && fraction.empty()) return std::nullopt;
  int64_t exponent = 0;
  if (takeCharacter(text, 'e') || takeCharacter(text, 'E')) {
    constexpr int64_t kFarOutOfRange = int64_t{1} << 40;
    bool isNegative = !takeCharacter(text, '+') && takeCharacter(text, '-');
    std::string_view digits = takeDigits(text);
    if (digits.empty()) return std::nullopt;
    for (char digit : digits) exponent = std::min(10 * exponent + (digit - '0'), kFarOutOfRange);
    if (isNegative) exponent = -exponent;
  }
  if (!text.empty()) return std::nullopt;
  return scaledDigits(whole, fraction, exponent - std::ssize(fraction));
}

}  // namespace

std::optional<double> parseDouble(std::string_view text) {
  bool isNegative = takeCharacter(text, '-');
  std::optional<double> magnitude = parseMagnitude(text);
  return magnitude && isNegative ? -*magnitude : magnitude;
}

}  // namespace minir
