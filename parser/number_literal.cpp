#include "parser/number_literal.h"

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>

#include "ir/float_format.h"
#include "ir/float_text.h"

namespace minir {

void checkNumberType(Type type, Location loc) {
  if (!type.isIntegerOrIndex() && !type.isFloat())
    fail(loc, "a number cannot have type `{}`", type);
  if (auto real = type.as<FloatType>(); real && real.format() == FloatFormat::Other)
    fail(loc, "constants of type `{}` are left out of minir, which has f16, bf16, f32 and f64",
         type);
  if (type.bitWidth() > 64)
    fail(loc, "constants wider than 64 bits are left out of minir; this one has type `{}`", type);
}

NumberLiteral::NumberLiteral(Lexer& lexer)
    : loc_(lexer.location()), isNegative_(lexer.accept("-")) {
  bool isBoolean = !isNegative_ && (lexer.at("true") || lexer.at("false"));
  if (!isBoolean && !lexer.at(TokenKind::Integer) && !lexer.at(TokenKind::Float))
    lexer.failExpected("a number");
  token_ = lexer.take();
  const Token& next = lexer.peek();
  if (token_.kind == TokenKind::Integer && next.begin() == token_.end() &&
      next.text.find_first_of("eE") == 0)
    fail(loc_, "a float needs a `.` before its exponent, as in `1.0e3`");
}

uint64_t NumberLiteral::bitsAs(Type type) const {
  checkNumberType(type, loc_);
  if (token_.kind == TokenKind::Keyword) {
    if (!type.is<IntegerType>() || type.bitWidth() != 1)
      fail(loc_, "`{}` is a value of `i1`, not of `{}`", token_.text, type);
    return token_.text == "true" ? 1 : 0;
  }
  return type.isFloat() ? floatBits(type.as<FloatType>()) : integerBits(type);
}

uint64_t NumberLiteral::integerBits(Type type) const {
  if (isFloat()) fail(loc_, "a value of `{}` is an integer, with no `.`", type);
  Signedness signedness = type.isIndex() ? Signedness::Signed : type.as<IntegerType>().signedness();
  // A signless integer may be written as either a signed or an unsigned one.
  uint64_t mask = lowBitsMask(type.bitWidth());
  uint64_t highest = signedness == Signedness::Signed ? mask / 2 : mask;
  uint64_t lowest = signedness == Signedness::Unsigned ? 0 : mask - mask / 2;
  std::optional<uint64_t> magnitude = unsignedValue(token_.text);
  if (!magnitude || *magnitude > (isNegative_ ? lowest : highest))
    fail(loc_, "this number does not fit in `{}`, which holds {}{} to {}", type,
         lowest > 0 ? "-" : "", lowest, highest);
  return (isNegative_ ? 0 - *magnitude : *magnitude) & mask;
}

uint64_t NumberLiteral::floatBits(FloatType type) const {
  if (token_.isHexadecimal()) {
    if (isNegative_) fail(loc_, "a hexadecimal float gives all the bits, so it takes no `-`");
    std::optional<uint64_t> bits = unsignedValue(token_.text);
    if (!bits || *bits > lowBitsMask(type.width()))
      fail(loc_, "this hexadecimal float has more than the {} bits of `{}`", type.width(), type);
    return *bits;
  }
  if (!isFloat())
    fail(loc_, "a value of `{}` needs a `.`; did you mean `{}{}.0`?", type, isNegative_ ? "-" : "",
         token_.text);
  double value = parseDouble(token_.text).value_or(0);
  return floatToBits(type.format(), isNegative_ ? -value : value);
}

}  // namespace minir
