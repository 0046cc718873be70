#include "parser/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "ir/limits.h"
#include "ir/value.h"

namespace minir {
namespace {

enum CharacterClass : uint8_t {
  kDigitClass = 1,
  kHexDigitClass = 2,
  kWordStartClass = 4,
  kWordClass = 8,
  kNameClass = 16,
  kBlankClass = 32,
  kPunctuationClass = 64,
};

constexpr std::array<uint8_t, 256> kCharacterClasses = [] {
  std::array<uint8_t, 256> classes{};
  auto add = [&](std::string_view characters, int bits) {
    for (char c : characters) classes[static_cast<uint8_t>(c)] |= static_cast<uint8_t>(bits);
  };
  add("0123456789", kDigitClass | kHexDigitClass | kWordClass);
  add("abcdefABCDEF", kHexDigitClass);
  add("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", kWordStartClass | kWordClass);
  add("$.", kWordClass);
  add(" \t\r\n", kBlankClass);
  classes[0] = kBlankClass;  // As in MLIR.
  add("()[]{}<>,=+*?|", kPunctuationClass);
  for (int c = 0; c < 128; ++c)
    if (Name::isNameCharacter(static_cast<char>(c))) classes[c] |= kNameClass;
  return classes;
}();

bool hasClass(char c, uint8_t characterClass) {
  return (kCharacterClasses[static_cast<uint8_t>(c)] & characterClass) != 0;
}

bool endsLine(char c) { return c == '\n' || c == '\r'; }

/// The contents of a string whose escapes the lexer has checked.
std::string unquoted(std::string_view quoted) {
  std::string text;
  for (size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] != '\\') {
      text += quoted[at];
    } else if (std::optional<char> byte = hexadecimalByte(quoted.substr(++at))) {
      text += *byte;
      ++at;
    } else if (quoted[at] == 'n') {
      text += '\n';
    } else {
      text += quoted[at] == 't' ? '\t' : quoted[at];
    }
  }
  return text;
}

}  // namespace

const char* Lexer::skipAll(const char* position, uint8_t characterClass) const {
  while (position < end_ && hasClass(*position, characterClass)) ++position;
  return position;
}

const char* Lexer::skipBlanks(const char* position) const {
  position = skipAll(position, kBlankClass);
  while (characterAt(position) == '/' && characterAt(position + 1) == '/') {
    position = std::find_if(position, end_, [](char c) { return endsLine(c); });
    position = skipAll(position, kBlankClass);
  }
  return position;
}

void Lexer::restartAt(const char* position) {
  consumedEnd_ = position;
  const char* start = skipAll(position, kBlankClass);
  if (start < end_ && *start == '/') start = skipBlanks(start);
  if (start == end_) return setToken(TokenKind::End, position, position);
  char first = *start;
  if (hasClass(first, kPunctuationClass)) return setToken(TokenKind::Punctuation, start, start + 1);
  if (hasClass(first, kWordStartClass))
    return setToken(TokenKind::Keyword, start, skipAll(start, kWordClass));
  switch (first) {
    case '%': return lexName(TokenKind::Value, start);
    case '^': return lexName(TokenKind::Block, start);
    case '#': return lexName(TokenKind::AttrName, start);
    case '!': return lexName(TokenKind::TypeName, start);
    case '@': return lexSymbol(start);
    case '"': return setToken(TokenKind::String, start, endOfString(start));
    case ':':
      return setToken(TokenKind::Punctuation, start,
                      start + (characterAt(start + 1) == ':' ? 2 : 1));
    case '-':
      return setToken(TokenKind::Punctuation, start,
                      start + (characterAt(start + 1) == '>' ? 2 : 1));
    default: return hasClass(first, kDigitClass) ? lexNumber(start) : failCharacter(start);
  }
}

void Lexer::lexNumber(const char* start) {
  if (*start == '0' && characterAt(start + 1) == 'x' &&
      hasClass(characterAt(start + 2), kHexDigitClass))
    return setToken(TokenKind::Integer, start, skipAll(start + 2, kHexDigitClass));
  const char* end = skipAll(start, kDigitClass);
  if (characterAt(end) != '.') return setToken(TokenKind::Integer, start, end);
  end = skipAll(end + 1, kDigitClass);
  if (characterAt(end) == 'e' || characterAt(end) == 'E') {
    const char* exponent = end + 1;
    if (characterAt(exponent) == '+' || characterAt(exponent) == '-') ++exponent;
    if (hasClass(characterAt(exponent), kDigitClass)) end = skipAll(exponent, kDigitClass);
  }
  setToken(TokenKind::Float, start, end);
}

const char* Lexer::endOfName(const char* start) const {
  return skipAll(start, hasClass(characterAt(start), kDigitClass) ? kDigitClass : kNameClass);
}

void Lexer::lexName(TokenKind kind, const char* sigil) {
  const char* end = endOfName(sigil + 1);
  if (end == sigil + 1) fail(locationOf(sigil), "expected a name right after `{}`", *sigil);
  setToken(kind, sigil, end);
}

void Lexer::lexSymbol(const char* sigil) {
  const char* name = sigil + 1;
  if (characterAt(name) == '"') return setToken(TokenKind::Symbol, sigil, endOfString(name));
  if (!hasClass(characterAt(name), kWordStartClass))
    fail(locationOf(sigil), "expected a letter, `_` or a quoted name right after `@`");
  setToken(TokenKind::Symbol, sigil, skipAll(name, kWordClass));
}

const char* Lexer::endOfString(const char* quote) const {
  // Only LF cuts a string short: in MLIR, a bare CR is one of its characters.
  // Most strings have no escape, and one of weights is long enough to pay for three quick searches.
  std::string_view plain(quote + 1, end_);
  plain = plain.substr(0, plain.find('"'));
  const char* close = plain.data() + plain.size();
  if (close < end_ && plain.find('\\') == std::string_view::npos &&
      plain.find('\n') == std::string_view::npos)
    return close + 1;
  for (const char* at = quote + 1; at < end_ && *at != '\n'; ++at) {
    if (*at == '"') return at + 1;
    if (*at != '\\') continue;
    std::string_view escape(at + 1, end_);
    if (!hexadecimalByte(escape) && escape.find_first_of("\"\\nt") != 0)
      fail(locationOf(at),
           R"(unknown escape; a string may have \", \\, \n, \t and bytes like \0A)");
    ++at;
  }
  fail(locationOf(quote), "this string is not closed on its line");
}

void Lexer::failCharacter(const char* position) const {
  auto byte = static_cast<uint8_t>(*position);
  if (byte > ' ' && byte < 0x7f) fail(locationOf(position), "unexpected `{}`", *position);
  fail(locationOf(position),
       "unexpected byte 0x{:02X}; outside strings and comments, the text must be plain ASCII",
       byte);
}

void Lexer::failExpected(std::string_view what) const {
  if (at(TokenKind::End)) fail(location(), "expected {}, found the end of the input", what);
  constexpr size_t kLongestShown = 60;
  std::string shown(token_.text.substr(0, kLongestShown));
  if (token_.text.size() > kLongestShown) shown += "...";
  // Where the next line looks like the next op, it is this one that stopped short.
  bool beginsOp = at(TokenKind::Value) || at(TokenKind::Keyword) || at(TokenKind::String) ||
                  at(TokenKind::Block) || at("}");
  if (beginsOp && std::any_of(consumedEnd_, token_.begin(), endsLine))
    fail(locationOf(consumedEnd_), "expected {}, but the line ends and `{}` follows", what, shown);
  fail(location(), "expected {}, found `{}`", what, shown);
}

void Lexer::failExpectedToken(std::string_view text) const {
  failExpected(fmt::format("`{}`", text));
}

int64_t Lexer::takeInteger() {
  Location loc = location();
  bool negative = accept("-");
  std::optional<uint64_t> magnitude = unsignedValue(take(TokenKind::Integer, "an integer").text);
  uint64_t largest = uint64_t{std::numeric_limits<int64_t>::max()} + (negative ? 1 : 0);
  if (!magnitude || *magnitude > largest) fail(loc, "this integer does not fit in 64 signed bits");
  return static_cast<int64_t>(negative ? 0 - *magnitude : *magnitude);
}

std::string Lexer::takeString() { return unquoted(take(TokenKind::String, "a string").text); }

std::string Lexer::takeSymbolName() {
  std::string_view name = take(TokenKind::Symbol, "a symbol such as `@name`").text.substr(1);
  return name.starts_with('"') ? unquoted(name) : std::string(name);
}

std::optional<uint64_t> unsignedValue(std::string_view digits) {
  bool isHexadecimal = digits.starts_with("0x");
  const char* end = digits.data() + digits.size();
  uint64_t value = 0;
  auto [stop, status] = isHexadecimal ? std::from_chars(digits.data() + 2, end, value, 16)
                                      : std::from_chars(digits.data(), end, value);
  if (status != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::optional<char> hexadecimalByte(std::string_view digits) {
  uint8_t byte = 0;
  if (digits.size() < 2 ||
      std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2)
    return std::nullopt;
  return static_cast<char>(byte);
}

NestingLevel::NestingLevel(unsigned& depth, const Lexer& lexer, std::string_view what)
    : depth_(depth) {
  if (depth >= kMaxNesting)
    fail(lexer.location(), "{} are nested deeper than the limit of {}", what, kMaxNesting);
  ++depth;
}

}  // namespace minir
