// What the files that define `arith` and `math` offer each other.
#pragma once

#include "ir/dialects/definitions.h"

namespace minir {

/// What an op may have between its operands and its attributes. See flags.cpp.
enum class FlagSyntax : uint8_t {
  None,
  Overflow,       ///< `overflow<nsw, nuw>`
  Exact,          ///< `exact`
  FastMath,       ///< `fastmath<nnan,ninf>`
  CastFastMath,   ///< The same, but `fastmath<none>` is kept.
  RoundFastMath,  ///< The same, after a rounding mode such as `upward`.
};

/// They are the op's last properties.
void appendFlagProperties(FlagSyntax syntax, std::vector<Property>& properties);
void parseFlags(FlagSyntax syntax, OpParser& parser, OpState& state);
void printFlags(FlagSyntax syntax, const Operation& op, OpPrinter& printer);
void verifyFlags(FlagSyntax syntax, const Operation& op, OpVerifier& check);
/// Reads one of `words`, bare or in quotes, and returns its position.
int64_t parseOneOf(OpParser& parser, Span<std::string_view> words, std::string_view what);

/// See fold.cpp.
FoldResult foldScalarOp(Opcode opcode, Operation& op);
/// The constant that `value` is or, for a tensor or vector, that all its elements are; or null.
Attr uniformConstant(const Value* value);
/// See evaluate.cpp. The result for constant operands; null if it is not one exact value.
Attr evaluateScalarOp(Opcode opcode, const Operation& op, Span<Attr> operands);

std::optional<ReductionKind> reductionNamed(std::string_view name);
/// The reduction that an op performs, if any.
std::optional<ReductionKind> reductionOf(Opcode opcode);

}  // namespace minir
