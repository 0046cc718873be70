// A number as it is written. What it means depends on a type that only follows it:
//
//   255 : i8        is -1         255 : si8    does not fit
//   0x7C00 : f16    is infinity   1 : f16      is an error, since 1.0 and 0x0001 both come to mind
#pragma once

#include <cstdint>

#include "ir/types.h"
#include "parser/lexer.h"

namespace minir {

class NumberLiteral {
 public:
  /// Consumes an integer or a float with an optional `-`, or `true` or `false`.
  explicit NumberLiteral(Lexer& lexer);

  bool isFloat() const { return token_.kind == TokenKind::Float; }
  /// The number as a value of `type`, zero-extended. Throws `Error` if it is not one.
  uint64_t bitsAs(Type type) const;

 private:
  uint64_t integerBits(Type type) const;
  uint64_t floatBits(FloatType type) const;

  Location loc_;
  bool isNegative_;
  Token token_;
};

/// Throws `Error` unless minir has constants of this type.
void checkNumberType(Type type, Location loc);
/// A number whose lowest `width` bits are set, for a width up to 64.
constexpr uint64_t lowBitsMask(unsigned width) {
  return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1;
}

}  // namespace minir
