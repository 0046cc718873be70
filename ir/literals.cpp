#include "ir/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "ir/float_format.h"
#include "ir/float_text.h"

namespace minir {
namespace {

/// The number `d.ddd * 10^exponent`, with no zero at the end of `digits`.
struct DecimalDigits {
  std::string digits;
  int exponent = 0;
};

/// How many leading digits mlir-opt looks at before it rounds to `precision` of them. It takes the
/// integer that has all digits of `magnitude`, and cuts it down by an estimate from its bit length.
int digitsBeforeRounding(double magnitude, int decimalExponent, int precision) {
  int exponent = 0;
  auto significand = static_cast<uint64_t>(std::ldexp(std::frexp(magnitude, &exponent), 53));
  int fractionDigits = std::max(53 - exponent - std::countr_zero(significand), 0);
  int bitLength = exponent;
  if (fractionDigits > 0)
    bitLength = 1 + static_cast<int>(std::log2(static_cast<long double>(magnitude)) +
                                     fractionDigits * std::log2(10.0L));
  int spareBits =
      std::max(bitLength - (precision * 196 + 58) / 59, 0);  // 196/59 is about log2(10).
  return decimalExponent + 1 + fractionDigits - spareBits * 59 / 196;
}

DecimalDigits toDecimalDigits(double magnitude, int precision) {
  if (magnitude == 0) return {"0", 0};
  std::array<char, 64> text{};  // d.ddd...e+XX, long enough that its own rounding does not matter.
  constexpr int kPlaces = 40;
  std::to_chars(text.data(), text.data() + text.size(), magnitude, std::chars_format::scientific,
                kPlaces);
  int exponent = static_cast<int>(std::strtol(&text[kPlaces + 3], nullptr, 10));
  text[1] = text[0];
  int available = digitsBeforeRounding(magnitude, exponent, precision);
  std::string digits(&text[1], std::min(available, precision));

  bool roundsUp = available > precision && text[1 + precision] >= '5';
  digits.erase(digits.find_last_not_of(roundsUp ? '9' : '0') + 1);
  if (digits.empty()) return {"1", exponent + 1};
  if (roundsUp) ++digits.back();
  return {digits, exponent};
}

std::string sixDigitFloatText(double magnitude) {
  auto [digits, exponent] = toDecimalDigits(magnitude, 6);
  digits.resize(7, '0');
  digits.insert(1, ".");
  digits += exponent < 0 ? "e-" : "e+";
  if (std::abs(exponent) < 10) digits += '0';
  appendDecimal(digits, std::abs(exponent));
  return digits;
}

/// Empty for a whole number in plain notation, which would read as an integer.
std::string fullFloatText(double magnitude, int precision) {
  constexpr int kMostPaddingZeros = 3;
  auto [digits, exponent] = toDecimalDigits(magnitude, precision);
  int trailingZeros = exponent + 1 - static_cast<int>(digits.size());
  if (trailingZeros > kMostPaddingZeros || exponent >= precision || exponent < -kMostPaddingZeros)
    return fmt::format("{}.{}E{:+}", digits[0], digits.size() > 1 ? digits.substr(1) : "0",
                       exponent);
  if (trailingZeros >= 0) return "";
  if (exponent < 0) return "0." + std::string(-exponent - 1, '0') + digits;
  return digits.insert(exponent + 1, ".");
}

/// Empty if the number has no decimal form.
std::string decimalFloatText(FloatFormat format, double magnitude) {
  if (!std::isfinite(magnitude)) return "";
  auto readsBack = [&](const std::string& text) {
    return floatToBits(format, parseDouble(text).value_or(0)) == floatToBits(format, magnitude);
  };
  if (std::string text = sixDigitFloatText(magnitude); readsBack(text)) return text;
  // Six digits are always enough for f16 and bf16.
  std::string text = fullFloatText(magnitude, format == FloatFormat::F64 ? 17 : 9);
  return readsBack(text) ? text : "";
}

bool startsBareName(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

bool continuesBareName(char c) {
  return startsBareName(c) || (c >= '0' && c <= '9') || c == '$' || c == '.';
}

}  // namespace

void appendHexBytes(std::string& out, std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  out.resize(out.size() + 2 * bytes.size());
  char* next = out.data() + out.size() - 2 * bytes.size();
  for (unsigned char byte : bytes) {
    *next++ = kDigits[byte / 16];
    *next++ = kDigits[byte % 16];
  }
}

void appendQuoted(std::string& out, std::string_view text) {
  out += '"';
  for (char c : text) {
    bool isPrintable = c >= ' ' && c <= '~' && c != '"';
    if (!isPrintable || c == '\\') out += '\\';
    if (isPrintable)
      out += c;
    else
      appendHexBytes(out, {&c, 1});
  }
  out += '"';
}

void appendIdentifierOrQuoted(std::string& out, std::string_view name) {
  if (!name.empty() && startsBareName(name[0]) && std::ranges::all_of(name, continuesBareName))
    out += name;
  else
    appendQuoted(out, name);
}

bool appendFloat(std::string& out, FloatType type, uint64_t bits) {
  if (type.format() != FloatFormat::Other) {
    double value = floatFromBits(type.format(), bits);
    if (std::string text = decimalFloatText(type.format(), std::fabs(value)); !text.empty()) {
      if (std::signbit(value)) out += '-';
      out += text;
      return true;
    }
  }
  out += fmt::format("0x{:X}", bits);
  return false;
}

}  // namespace minir
