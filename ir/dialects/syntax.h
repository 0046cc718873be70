// Pieces of syntax that ops of several dialects have, each with the checks that go with it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "ir/constants.h"
#include "ir/containers/small_vector.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"
#include "ir/verifier.h"

namespace minir {

SmallVector<Value*> concatenate(std::initializer_list<ValueRange> lists);
/// The value of a unit property.
inline Attr flagAttr(Context& context, bool isSet) {
  return isSet ? UnitAttr::get(context) : Attr();
}
inline Attr i64Attr(Context& context, int64_t value) {
  return IntegerAttr::get(IntegerType::get(context, 64), value);
}
/// `[1, 2]`, from numbers or enumerators.
template <class Range>
Attr i64ArrayAttr(Context& context, const Range& numbers) {
  auto element = [&](auto number) { return i64Attr(context, static_cast<int64_t>(number)); };
  return ArrayAttr::get(context, mapToVector(numbers, element));
}
/// `what` names the value, as in "result".
void verifyType(const Value* value, Type type, std::string_view what, const OpVerifier& check);

/// An operand of type `index`.
void parseIndex(OpParser& parser, OpState& state);
/// `[%i, %j]` or `(%m, %n)`, as the next operands. Returns how many there are.
unsigned parseIndices(OpParser& parser, OpState& state, std::string_view open,
                      std::string_view close);
/// An operand of type `i1`.
void parseCondition(OpParser& parser, OpState& state);
void verifyCondition(const Value* condition, const OpVerifier& check);
/// `(%a, %b : t, u)`, or nothing for no values.
void parseParenthesizedOperands(OpParser& parser, OpState& state);
void printParenthesizedOperands(OpPrinter& printer, ValueRange values);
/// ` -> (t, u)`, or nothing for an op with no results.
void printResultTypeList(OpPrinter& printer, const Operation& op);
/// The attributes of an op whose syntax shows all its properties.
inline void printOtherAttrs(OpPrinter& printer, const Operation& op) {
  if (op.attrs()) (printer << ' ').printAttrEntries(op.attrs().entries());
}

/// `{indexing_maps = [...], iterator_types = ["parallel"]}`, or an alias of it. In the property,
/// `"parallel"` becomes the `dialect`'s `iterator_type<parallel>`. The rest is left to the
/// verifier.
void parseLoopNestDictionary(OpParser& parser, OpState& state, std::string_view dialect);

// The arguments of a loop's body.

/// `%i`, perhaps with a location.
RegionArgument parseArgument(OpParser& parser, Type type);
/// `(%i, %j)`, of type `index`.
SmallVector<RegionArgument> parseInductionVariables(OpParser& parser);
/// `(%a = %x, %b = %y)`. Appends the left sides, untyped, and returns the right sides.
SmallVector<OperandName> parseAssignments(OpParser& parser, SmallVector<RegionArgument>& arguments);
/// Gives those their types, and makes the right sides operands.
void resolveAssignments(OpParser& parser, OpState& state, SmallVector<RegionArgument>& arguments,
                        Span<OperandName> inits, Span<Type> types);
void printAssignments(OpPrinter& printer, ValueRange arguments, ValueRange inits);

// Mixed lists. `[%i, 4]` is stored as the property `array<i64: kDynamic, 4>` and the operand `%i`.

MixedList mixedList(Attr numbers, ValueRange values);
/// Appends the values to the operands, and returns the property.
Attr storeMixedList(Context& context, Span<MixedIndex> list, SmallVector<Value*>& operands);
/// `what` names one entry, as in "offset".
void verifyMixedList(Attr numbers, ValueRange values, unsigned rank, std::string_view what,
                     const OpVerifier& check);

// Symbols.

/// A symbol has a known visibility, and sits in an op that can be a symbol table.
void verifySymbol(const Operation& symbol, const OpVerifier& check);
/// Each attribute is named `dialect.name`.
void verifyDialectPrefixes(DictionaryAttr attrs, const OpVerifier& check);

}  // namespace minir
