#include "ir/op_parser.h"

#include <iterator>
#include <numeric>

namespace minir {

void OpState::endSegment() {
  int64_t earlier = std::accumulate(segmentSizes.begin(), segmentSizes.end(), int64_t{0});
  segmentSizes.push_back(std::ssize(operands) - earlier);
}

void OpParser::expect(std::string_view token) {
  if (!accept(token)) failExpected(fmt::format("`{}`", token));
}

void OpParser::parseList(std::string_view open, std::string_view close,
                         FunctionRef<void()> parseElement) {
  expect(open);
  if (accept(close)) return;
  do parseElement();
  while (accept(","));
  if (!accept(close)) failExpected(fmt::format("`,` or `{}`", close));
}

std::vector<Type> OpParser::parseTypeList() {
  std::vector<Type> types;
  do types.push_back(parseType());
  while (accept(","));
  return types;
}

std::vector<Type> OpParser::parseOptionalArrowTypes() {
  if (!accept("->")) return {};
  if (!at("(")) return {parseType()};
  std::vector<Type> types;
  parseList("(", ")", [&] { types.push_back(parseType()); });
  return types;
}

void OpParser::parseOptionalAttrDictWithKeyword(OpState& state) {
  if (!accept("attributes")) return;
  if (!at("{")) failExpected("`{`");
  parseOptionalAttrDict(state);
}

SmallVector<OperandName> OpParser::parseOperandList() {
  SmallVector<OperandName> names;
  if (!at(Start::Operand)) return names;
  do names.push_back(parseOperand());
  while (accept(","));
  return names;
}

SmallVector<OperandName> OpParser::parseOperandList(std::string_view open, std::string_view close) {
  SmallVector<OperandName> names;
  parseList(open, close, [&] { names.push_back(parseOperand()); });
  return names;
}

void OpParser::resolve(const OperandName& name, Type type, OpState& state) {
  state.operands.push_back(resolve(name, type));
}

void OpParser::resolve(Span<OperandName> names, Type type, OpState& state) {
  for (const OperandName& name : names) resolve(name, type, state);
}

void OpParser::resolve(Span<OperandName> names, Span<Type> types, OpState& state) {
  if (names.size() != types.size())
    fail(names.empty() ? state.loc : names[0].loc, "found {} but {}",
         counted(std::ssize(names), "operand"), counted(std::ssize(types), "type"));
  for (size_t index = 0; index < names.size(); ++index) resolve(names[index], types[index], state);
}

void OpParser::parseOptionalTypedOperands(OpState& state) {
  SmallVector<OperandName> names = parseOperandList();
  if (names.empty()) return;
  expect(":");
  resolve(names, parseTypeList(), state);
}

void OpParser::ensureTerminator(Region& region, std::string_view name, Location loc) {
  if (region.empty()) Block::create(context())->moveTo(region);
  // Not `Block::terminator`: an unknown op at the end is an ordinary one, followed by the implied.
  Operation* last = region.back().back();
  if (last && last->has(Trait::Terminator)) return;
  Operation::create(context().kind(name), loc, {})->moveTo(region.back());
}

}  // namespace minir
