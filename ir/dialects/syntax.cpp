#include "ir/dialects/syntax.h"

#include <algorithm>
#include <iterator>

namespace minir {

SmallVector<Value*> concatenate(std::initializer_list<ValueRange> lists) {
  SmallVector<Value*> values;
  for (ValueRange list : lists) append(values, list);
  return values;
}

void verifyType(const Value* value, Type type, std::string_view what, const OpVerifier& check) {
  check.that(value->type() == type, "needs its {} to be `{}`, not `{}`", what, type, value->type());
}

void parseIndex(OpParser& parser, OpState& state) {
  parser.resolve(parser.parseOperand(), parser.context().indexType(), state);
}

unsigned parseIndices(OpParser& parser, OpState& state, std::string_view open,
                      std::string_view close) {
  size_t before = state.operands.size();
  parser.parseList(open, close, [&] { parseIndex(parser, state); });
  return static_cast<unsigned>(state.operands.size() - before);
}

void parseCondition(OpParser& parser, OpState& state) {
  parser.resolve(parser.parseOperand(), parser.context().boolType(), state);
}

void verifyCondition(const Value* condition, const OpVerifier& check) {
  check.that(condition->type().isSignlessInteger(1), "needs a condition of type `i1`, not `{}`",
             condition->type());
}

void parseParenthesizedOperands(OpParser& parser, OpState& state) {
  if (!parser.accept("(")) return;
  parser.parseOptionalTypedOperands(state);
  parser.expect(")");
}

void printParenthesizedOperands(OpPrinter& printer, ValueRange values) {
  if (values.empty()) return;
  printer << '(' << values << " : ";
  printer.printTypesOf(values);
  printer << ')';
}

void printResultTypeList(OpPrinter& printer, const Operation& op) {
  if (op.numResults() == 0) return;
  printer << " -> (";
  printer.printTypesOf(op.results());
  printer << ')';
}

void parseLoopNestDictionary(OpParser& parser, OpState& state, std::string_view dialect) {
  Location loc = parser.location();
  auto dictionary = parser.parseAttr().as<DictionaryAttr>();
  if (!dictionary) fail(loc, "expected a dictionary with `indexing_maps` and `iterator_types`");
  auto fromWord = [&](Attr attr) -> Attr {
    auto word = attr.as<StringAttr>();
    if (!word || (word.value() != "parallel" && word.value() != "reduction")) return attr;
    return DialectAttr::get(parser.context(),
                            fmt::format("{}.iterator_type<{}>", dialect, word.value()));
  };
  for (NamedAttr entry : dictionary.entries()) {
    if (auto words = entry.value.as<ArrayAttr>(); words && entry.name.value() == "iterator_types")
      entry.value = ArrayAttr::get(parser.context(), mapToVector(words.elements(), fromWord));
    if (int slot = state.kind->propertyIndex(entry.name.value()); slot >= 0)
      state.properties[slot] = entry.value;
    else
      state.attrs.push_back(entry);
  }
}

RegionArgument parseArgument(OpParser& parser, Type type) {
  OperandName name = parser.parseValueName();
  return {name, type, parser.parseOptionalLocation(name.loc)};
}

SmallVector<RegionArgument> parseInductionVariables(OpParser& parser) {
  SmallVector<RegionArgument> variables;
  Type index = parser.context().indexType();
  parser.parseList("(", ")", [&] { variables.push_back(parseArgument(parser, index)); });
  return variables;
}

SmallVector<OperandName> parseAssignments(OpParser& parser,
                                          SmallVector<RegionArgument>& arguments) {
  SmallVector<OperandName> inits;
  parser.parseList("(", ")", [&] {
    arguments.push_back(parseArgument(parser, Type()));
    parser.expect("=");
    inits.push_back(parser.parseOperand());
  });
  return inits;
}

void resolveAssignments(OpParser& parser, OpState& state, SmallVector<RegionArgument>& arguments,
                        Span<OperandName> inits, Span<Type> types) {
  if (inits.size() != types.size())
    fail(state.loc, "`{}` carries {} but lists {}", state.kind->name,
         counted(std::ssize(inits), "value"), counted(std::ssize(types), "type"));
  parser.resolve(inits, types, state);
  size_t first = arguments.size() - types.size();
  for (size_t i = 0; i < types.size(); ++i) arguments[first + i].type = types[i];
}

void printAssignments(OpPrinter& printer, ValueRange arguments, ValueRange inits) {
  printer << '(';
  printer.printList(arguments, [&](Value* argument) {
    printer << argument << " = " << inits[argument->index() - arguments.front()->index()];
  });
  printer << ')';
}

MixedList mixedList(Attr numbers, ValueRange values) {
  MixedList list;
  size_t next = 0;
  for (int64_t number : numbers.numberParts())
    list.push_back(number == kDynamic ? MixedIndex(values[next++]) : MixedIndex(number));
  return list;
}

Attr storeMixedList(Context& context, Span<MixedIndex> list, SmallVector<Value*>& operands) {
  SmallVector<int64_t> numbers;
  for (const MixedIndex& entry : list) {
    numbers.push_back(entry.number);
    if (entry.value) operands.push_back(entry.value);
  }
  return DenseArrayAttr::getI64(context, numbers);
}

void verifyMixedList(Attr numbers, ValueRange values, unsigned rank, std::string_view what,
                     const OpVerifier& check) {
  auto array = numbers.as<DenseArrayAttr>();
  check.that(array.elementType().isSignlessInteger(64), "needs each {} as an `i64`, not `{}`", what,
             array.elementType());
  if (array.values().size() != rank)
    check.fail("needs {}, one for each dimension, but has {}", counted(rank, what),
               array.values().size());
  int64_t dynamic = std::ranges::count(array.values(), kDynamic);
  if (dynamic != std::ssize(values))
    check.fail("leaves {} to operands, but has {} for that", counted(dynamic, what), values.size());
}

void verifySymbol(const Operation& symbol, const OpVerifier& check) {
  if (auto visibility = symbol.attr("sym_visibility").as<StringAttr>()) {
    std::string_view word = visibility.value();
    check.that(word == "public" || word == "private" || word == "nested",
               "has the visibility {}, which is not \"public\", \"private\" or \"nested\"",
               visibility);
  }
  Operation* parent = symbol.parentOp();
  if (parent && parent->isKnown() && !parent->has(Trait::SymbolTable))
    check.fail("defines a symbol, so it belongs in a module and not in `{}`", parent->name());
}

void verifyDialectPrefixes(DictionaryAttr attrs, const OpVerifier& check) {
  for (size_t i = 0; i < attrs.size(); ++i) {
    std::string_view name = attrs.entry(i).name.value();
    check.that(name.find('.') != std::string_view::npos,
               "has the attribute `{0}` where a dialect's name is needed, as in `my.{0}`", name);
  }
}

}  // namespace minir
