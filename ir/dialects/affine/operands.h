// What the definitions of the affine ops share: reading, writing and checking a map's operands.
#pragma once

#include "ir/dialects/affine.h"
#include "ir/dialects/definitions.h"

namespace minir {

/// `(%dims)[%symbols]`, of which the second list may be left out: the operands of `map`.
void parseDimsAndSymbols(OpParser& parser, OpState& state, AffineMap map);
void printDimsAndSymbols(OpPrinter& printer, AffineMap map, ValueRange operands);

/// There is one index for each input of `map`.
void verifyMapOperandTypes(AffineMap map, ValueRange operands, OpVerifier& check);
/// Each is a valid dimension where `op` stands.
void verifyDims(const Operation& op, ValueRange values, OpVerifier& check);
/// There is one operand for each input, and each is a valid dimension or symbol where `op` stands.
void verifyMapOperands(const Operation& op, AffineMap map, ValueRange operands, OpVerifier& check);

/// No dimension is given as a symbol. An operand that is neither is allowed, and only keeps the
/// result from being a dimension.
void verifyApplySymbols(AffineApplyOp apply, OpVerifier& check);

// The verifier's answers, for transforms that have to keep it content.

/// Such a dimension; or null. The tables are as for `isValidDim`.
Value* findDimAmongSymbols(AffineApplyOp apply, ValueMap<bool>& symbols, ValueMap<bool>& dims);
/// As `isValidSymbol`, but with the benefit of the doubt.
bool verifiesAsSymbol(Value* value, Region* scope);

/// The position of `value` in `values`, to which it is added if it is new.
unsigned positionOrAppend(SmallVector<Value*>& values, Value* value);
/// The operand that a dimension or symbol stands for.
Value* operandOfVariable(AffineExpr variable, unsigned numDims, ValueRange operands);
/// Whether every divisor is a positive constant, so that the map is defined for all operands.
bool dividesSafely(AffineMap map);
/// `expr`, with the operands that are constants put in for their dimensions and symbols.
AffineExpr withConstantOperands(AffineExpr expr, unsigned numDims, ValueRange operands);
/// One map with the results of all, in which each dimension and each symbol occurs once.
AppliedMap concatenateMaps(Context& context, Span<AppliedMap> maps);

/// The range of a loop whose bounds are each just a number or an operand.
std::optional<LoopRange> simpleAffineRange(const AppliedMap& lower, const AppliedMap& upper,
                                           int64_t step);
/// The number of iterations of a loop whose bounds are a constant distance apart.
std::optional<uint64_t> affineTripCount(const AppliedMap& lower, const AppliedMap& upper,
                                        int64_t step);

/// Whether the verifier has said that an operand of a map is no dimension, or no symbol.
bool isAboutMapOperand(const Diagnostic& fault);

}  // namespace minir
