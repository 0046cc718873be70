// Cuts text into tokens, one at a time. A token is a view of the source, so nothing is copied, and
// its sigil or quotes are part of it, so comparing its text is enough to recognise it.
//
//   %x = arith.constant 1.5 : f32      Value Punctuation Keyword Float Punctuation Keyword
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ir/diagnostic.h"
#include "ir/sources.h"

namespace minir {

enum class TokenKind : uint8_t {
  End,
  Punctuation,
  Keyword,  ///< Any bare word: `to`, `i32`, `arith.addi`.
  Integer,  ///< Decimal or hexadecimal, without a sign.
  Float,
  String,
  Value,     ///< `%x`
  Block,     ///< `^exit`
  Symbol,    ///< `@f`, `@"f"`
  AttrName,  ///< `#map`, and the `#1` of `%x#1`
  TypeName,  ///< `!llvm.ptr`
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;

  const char* begin() const { return text.data(); }
  const char* end() const { return text.data() + text.size(); }
  bool isHexadecimal() const { return kind == TokenKind::Integer && text.starts_with("0x"); }
};

/// Whatever does not find what it expects throws `Error`.
class Lexer {
 public:
  /// `text` is all or a part of `file.text`. The first token is there after `restartAt`.
  Lexer(const SourceFile& file, std::string_view text)
      : file_(&file), end_(text.data() + text.size()), token_{.text = text.substr(0, 0)} {}

  /// The next token, which has not been consumed.
  const Token& peek() const { return token_; }
  Location location() const { return locationOf(token_.begin()); }
  Location locationOf(const char* character) const { return file_->locationOf(character); }

  bool at(TokenKind kind) const { return token_.kind == kind; }
  bool at(std::string_view text) const {
    return token_.text.size() == text.size() && token_.text[0] == text[0] &&
           (text.size() == 1 || token_.text == text);
  }
  Token take() {
    Token token = token_;
    restartAt(token.end());
    return token;
  }
  /// `what` is for the message, as in "a block label".
  Token take(TokenKind kind, std::string_view what) {
    if (!at(kind)) failExpected(what);
    return take();
  }
  bool accept(std::string_view text) {
    if (!at(text)) return false;
    restartAt(token_.end());
    return true;
  }
  void expect(std::string_view text) {
    if (!accept(text)) failExpectedToken(text);
  }
  /// Elements separated by commas (or none), and then `close`.
  template <class ParseElement>
  void listUntil(std::string_view close, ParseElement parseElement) {
    if (accept(close)) return;
    do parseElement();
    while (accept(","));
    if (!accept(close)) failExpected(fmt::format("`,` or `{}`", close));
  }
  /// At the next token or, if an op seems to stop short, at the end of its line.
  [[noreturn]] void failExpected(std::string_view what) const;

  /// With an optional `-`.
  int64_t takeInteger();
  /// The contents of a string, with its escapes replaced.
  std::string takeString();
  /// The name of a symbol, without `@` and quotes.
  std::string takeSymbolName();

  // For what is not made of tokens: the `4x4x` of a shape, and the text of another dialect.
  /// Takes all before `position` as consumed, and reads the token that follows.
  void restartAt(const char* position);
  /// The end of the last thing consumed.
  const char* consumedEnd() const { return consumedEnd_; }
  const char* textEnd() const { return end_; }
  /// The first character from `position` on that is neither white space nor in a comment.
  const char* skipBlanks(const char* position) const;
  /// The end of the string whose opening quote is at `quote`.
  const char* endOfString(const char* quote) const;
  /// The end of the name that follows a `%`, `^`, `#` or `!`; `start` if there is none.
  const char* endOfName(const char* start) const;

 private:
  char characterAt(const char* position) const { return position < end_ ? *position : '\0'; }
  const char* skipAll(const char* position, uint8_t characterClass) const;
  void setToken(TokenKind kind, const char* begin, const char* end) {
    token_ = {kind, {begin, static_cast<size_t>(end - begin)}};
  }
  void lexNumber(const char* start);
  void lexName(TokenKind kind, const char* sigil);
  void lexSymbol(const char* sigil);
  [[noreturn]] void failCharacter(const char* position) const;
  [[noreturn]] void failExpectedToken(std::string_view text) const;

  const SourceFile* file_;
  const char* end_;
  const char* consumedEnd_ = nullptr;
  Token token_;
};

/// The value of decimal digits, or of hexadecimal ones after `0x`; nothing if it needs over 64 bits
/// or is no number.
std::optional<uint64_t> unsignedValue(std::string_view digits);
/// The byte that the first two characters spell in hexadecimal, if they do.
std::optional<char> hexadecimalByte(std::string_view digits);

/// Counts one level of recursion for as long as it lives, and throws past `kMaxNesting`.
class NestingLevel {
 public:
  /// `what` is for the message, as in "regions".
  NestingLevel(unsigned& depth, const Lexer& lexer, std::string_view what);
  NestingLevel(const NestingLevel&) = delete;
  NestingLevel& operator=(const NestingLevel&) = delete;
  ~NestingLevel() { --depth_; }

 private:
  unsigned& depth_;
};

}  // namespace minir
