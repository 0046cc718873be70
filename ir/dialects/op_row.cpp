// A pattern is cut into pieces once, when its op is registered. Reading and writing the op is then
// one loop over the pieces.
#include "ir/dialects/op_row.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>

#include "ir/containers/small_vector.h"
#include "ir/dialects/mixed_list_syntax.h"
#include "ir/dialects/syntax.h"

namespace minir {
namespace {

/// In the order of `Role`.
constexpr std::array<std::string_view, 7> kRoleWords = {"index", "condition", "same",  "element",
                                                        "value", "memref",    "tensor"};

std::string_view takeFromPattern(std::string_view& pattern, size_t count) {
  std::string_view taken = pattern.substr(0, count);
  pattern.remove_prefix(taken.size());
  return taken;
}

bool acceptInPattern(std::string_view& pattern, std::string_view prefix) {
  return pattern.starts_with(prefix) && !takeFromPattern(pattern, prefix.size()).empty();
}

/// A word, or else one character.
std::string_view takePatternToken(std::string_view& pattern) {
  size_t wordLength = pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  return takeFromPattern(pattern, std::max<size_t>(wordLength, 1));
}

std::string_view closingBracket(std::string_view open) { return open == "[" ? "]" : ")"; }

}  // namespace

// Cutting the pattern.

void RowDef::setRow(const std::string_view& name, OpRow row) {
  name_ = &name;
  row_ = std::move(row);
  std::string_view pattern = row_.pattern;
  bool hasResults = pattern.starts_with('%');
  Group results = hasResults ? takeGroup(pattern) : Group();
  pattern.remove_prefix(pattern.find("op") + 2);

  size_t optional = 0;
  while (!pattern.empty()) {
    if (pattern.starts_with('{')) optional = pieces_.size();
    if (acceptInPattern(pattern, "}"))
      pieces_[optional].number = static_cast<unsigned>(pieces_.size() - optional - 1);
    else
      pieces_.push_back(takePiece(pattern));
  }
  numOperandGroups_ = static_cast<unsigned>(groups_.size());
  if (hasResults) groups_.push_back(results);
  matchTypesWithGroups();
  for (unsigned group = numOperandGroups_; group-- > 0;) {
    if (!groups_[group].isList && !groups_[group].isOptional) continue;
    ++numVariable_;
    firstVariable_ = group;
  }
}

RowDef::Group RowDef::takeGroup(std::string_view& pattern) const {
  acceptInPattern(pattern, "%");
  std::string_view word = takePatternToken(pattern);
  if (word == "shaped") word = name().substr(0, name().find('.'));
  bool isList = word.ends_with('s');
  if (isList) word = word == "indices" ? "index" : word.substr(0, word.size() - 1);
  auto role = std::ranges::find(kRoleWords, word);
  assert(role != kRoleWords.end());
  return {static_cast<Role>(role - kRoleWords.begin()), isList};
}

RowDef::Piece RowDef::takePiece(std::string_view& pattern) {
  if (acceptInPattern(pattern, "{")) return {Part::Optional};
  if (acceptInPattern(pattern, "<type>")) return {Part::Types};
  if (acceptInPattern(pattern, "<signature>")) return {Part::Signature};
  if (acceptInPattern(pattern, "<attrs>")) return {Part::Attrs};
  if (acceptInPattern(pattern, "<region>")) return {Part::Region};
  auto nextGroup = static_cast<unsigned>(groups_.size());
  if (acceptInPattern(pattern, "$")) {
    shownProperties_.push_back(takePatternToken(pattern));
    auto property = std::ranges::find(row_.properties, shownProperties_.back(), &Property::name);
    assert(property != row_.properties.end());
    if (property->kind == NodeKind::DenseArrayAttr) groups_.push_back({Role::Index, true});
    auto slot = static_cast<unsigned>(property - row_.properties.begin());
    return {.part = Part::Property, .group = nextGroup, .number = slot};
  }
  // Brackets are read together with their operands, which makes for better errors.
  bool hasBrackets = pattern.starts_with("[%") || pattern.starts_with("(%");
  if (hasBrackets || pattern.starts_with('%')) {
    std::string_view open = takeFromPattern(pattern, hasBrackets ? 1 : 0);
    groups_.push_back(takeGroup(pattern));
    pattern.remove_prefix(open.size());
    return {.part = Part::Operands, .token = open, .group = nextGroup};
  }
  std::string_view start = pattern;
  acceptInPattern(pattern, " ");
  std::string_view token = pattern.find_first_of("%<${") == 0 ? "" : takePatternToken(pattern);
  acceptInPattern(pattern, " ");
  return {.text = start.substr(0, start.size() - pattern.size()), .token = token};
}

/// Also tells each optional part whose it is: the group that is first mentioned in it.
void RowDef::matchTypesWithGroups() {
  unsigned next = 0;
  Piece* optional = nullptr;
  for (Piece& piece : pieces_) {
    if (piece.part == Part::Optional) optional = &piece;
    if (piece.part == Part::Types) {
      while (groups_.at(next).role < Role::Value) ++next;
      piece.group = lastWritten_ = next++;
    }
    if (optional && (piece.part == Part::Types || piece.part == Part::Operands)) {
      std::exchange(optional, nullptr)->group = piece.group;
      groups_[piece.group].isOptional = true;
    }
  }
}

OpSpec RowDef::spec() const {
  auto numRegions = std::ranges::count(pieces_, Part::Region, &Piece::part);
  bool hasResults = groups_.size() > numOperandGroups_;
  return {.summary = row_.summary,
          .operands = {numOperandGroups_ - numVariable_, /*orMore=*/numVariable_ > 0},
          .results = hasResults && groups_.back().isList ? atLeast(0) : Arity(hasResults ? 1 : 0),
          .regions = static_cast<unsigned>(numRegions),
          .traits = row_.traits,
          .properties = row_.properties,
          .segments = numVariable_ > 1 ? numOperandGroups_ : 0,
          .parents = row_.parents};
}

std::string RowDef::suggestName(Operation&, const Value& value) const {
  return std::string(value.isBlockArgument() ? "" : row_.resultName);
}

ValueRange RowDef::valuesOf(const Operation& op, unsigned group) const {
  if (group == numOperandGroups_) return op.results();
  if (numVariable_ > 1) return op.segment(group);
  unsigned listLength = op.numOperands() + 1 - numOperandGroups_;
  if (group < firstVariable_) return op.operands().slice(group, 1);
  if (group == firstVariable_) return op.operands().slice(group, listLength);
  return op.operands().slice(group + listLength - 1, 1);
}

Type RowDef::impliedType(Role role, Type lastWritten, Context& context) {
  if (role == Role::Index) return context.indexType();
  if (role == Role::Condition) return context.boolType();
  return role == Role::Same ? lastWritten : lastWritten.elementTypeOrSelf();
}

// Reading.

/// What has been read of one op. Operands have to wait for their types, which come later.
struct RowDef::Reading {
  OpParser& parser;
  OpState& state;
  SmallVector<OperandName> names = {};
  SmallVector<int64_t> groupSizes = {};
  SmallVector<Type> operandTypes = {};  ///< Those that are written.
  Type lastType = {};

  void parseOperand(unsigned group) {
    names.push_back(parser.parseOperand());
    ++groupSizes[group];
  }

  void parseOperands(const Piece& piece, Group group) {
    auto parseOne = [&] { parseOperand(piece.group); };
    if (group.isList && !piece.token.empty())
      return parser.parseList(piece.token, closingBracket(piece.token), parseOne);
    if (group.isList && !parser.at(OpParser::Start::Operand)) return;
    if (!piece.token.empty()) parser.expect(piece.token);
    do parseOne();
    while (group.isList && parser.accept(","));
    if (!piece.token.empty()) parser.expect(closingBracket(piece.token));
  }

  Type parseType(Role role) {
    if (role == Role::MemRef) return parser.parseTypeAs<MemRefType>("a memref");
    if (role == Role::Tensor) return parser.parseTypeAs<TensorType>("a tensor");
    return parser.parseType();
  }

  /// Whether the input goes on with the optional part whose pieces start at `first`.
  bool isAt(const Piece* first) const {
    if (first->part == Part::Text && first->token.empty()) ++first;
    return first->token.empty() ? parser.at(OpParser::Start::Operand) : parser.at(first->token);
  }
};

void RowDef::parse(OpParser& parser, OpState& state) const {
  Reading reading{parser, state};
  reading.groupSizes.resize(numOperandGroups_);
  for (size_t i = 0; i < pieces_.size(); ++i) {
    if (pieces_[i].part == Part::Optional && !reading.isAt(&pieces_[i + 1]))
      i += pieces_[i].number;
    else
      parsePiece(pieces_[i], reading);
  }
  resolveOperands(reading);
  if (numVariable_ > 1) append(state.segmentSizes, reading.groupSizes);
  if (groups_.size() > numOperandGroups_ && groups_.back().role < Role::Value)
    state.resultTypes.push_back(
        impliedType(groups_.back().role, reading.lastType, parser.context()));
}

void RowDef::parsePiece(const Piece& piece, Reading& reading) const {
  OpParser& parser = reading.parser;
  OpState& state = reading.state;
  switch (piece.part) {
    case Part::Text:
      if (!piece.token.empty()) parser.expect(piece.token);
      return;
    case Part::Operands: return reading.parseOperands(piece, groups_[piece.group]);
    case Part::Types:
      do {
        reading.lastType = reading.parseType(groups_[piece.group].role);
        if (piece.group == numOperandGroups_)
          state.resultTypes.push_back(reading.lastType);
        else
          reading.operandTypes.push_back(reading.lastType);
      } while (groups_[piece.group].isList && parser.accept(","));
      return;
    case Part::Signature: {
      auto type = parser.parseTypeAs<FunctionType>("a function type");
      append(reading.operandTypes, type.inputs());
      return append(state.resultTypes, type.results());
    }
    case Part::Attrs: return parser.parseOptionalAttrDict(state);
    case Part::Region: return parser.parseRegion(state.addRegion());
    case Part::Property: state.properties[piece.number] = parseProperty(piece, reading); return;
    case Part::Optional: return;
  }
}

Attr RowDef::parseProperty(const Piece& piece, Reading& reading) const {
  OpParser& parser = reading.parser;
  Context& context = parser.context();
  const Property& property = row_.properties[piece.number];
  switch (property.kind) {
    case NodeKind::UnitAttr: return flagAttr(context, parser.accept(property.name));
    case NodeKind::StringAttr: return StringAttr::get(context, parser.parseString());
    case NodeKind::SymbolRefAttr: return SymbolRefAttr::get(context, parser.parseSymbolName());
    case NodeKind::IntegerAttr: return i64Attr(context, parser.parseInteger());
    case NodeKind::DenseArrayAttr: break;
    default: return parser.parseAttr();
  }
  int64_t before = std::ssize(reading.names);
  Attr numbers = parseMixedList(parser, "[", "]", reading.names);
  reading.groupSizes[piece.group] += std::ssize(reading.names) - before;
  return numbers;
}

void RowDef::resolveOperands(Reading& reading) const {
  OpParser& parser = reading.parser;
  int64_t numOpen = 0;
  for (unsigned group = 0; group < numOperandGroups_; ++group)
    if (groups_[group].role >= Role::Value) numOpen += reading.groupSizes[group];
  if (numOpen != std::ssize(reading.operandTypes))
    fail(reading.names.empty() ? reading.state.loc : reading.names[0].loc, "found {} but {}",
         counted(numOpen, "operand"), counted(std::ssize(reading.operandTypes), "type"));

  const OperandName* name = reading.names.begin();
  const Type* written = reading.operandTypes.begin();
  for (unsigned group = 0; group < numOperandGroups_; ++group) {
    Role role = groups_[group].role;
    for (int64_t i = 0; i < reading.groupSizes[group]; ++i) {
      Type type =
          role >= Role::Value ? *written++ : impliedType(role, reading.lastType, parser.context());
      parser.resolve(*name++, type, reading.state);
    }
  }
}

// Writing.

void RowDef::printOp(Operation& op, OpPrinter& printer) const {
  for (size_t i = 0; i < pieces_.size(); ++i) {
    if (pieces_[i].part == Part::Optional && valuesOf(op, pieces_[i].group).empty())
      i += pieces_[i].number;
    else
      printPiece(pieces_[i], op, printer);
  }
}

void RowDef::printPiece(const Piece& piece, Operation& op, OpPrinter& printer) const {
  switch (piece.part) {
    case Part::Text: printer << piece.text; return;
    case Part::Operands:
      printer << piece.token << valuesOf(op, piece.group);
      if (!piece.token.empty()) printer << closingBracket(piece.token);
      return;
    case Part::Types: return printer.printTypesOf(valuesOf(op, piece.group));
    case Part::Signature:
      return printer.printFunctionalType(op.operands().types(), op.results().types());
    case Part::Attrs: return printAttrs(op, printer);
    case Part::Region: return printer.printRegion(op.region());
    case Part::Property: return printProperty(piece, op, printer);
    case Part::Optional: return;
  }
}

void RowDef::printAttrs(Operation& op, OpPrinter& printer) const {
  printer.printAttrDict(op, shownProperties_);
}

void RowDef::printProperty(const Piece& piece, Operation& op, OpPrinter& printer) const {
  Attr value = op.property(piece.number);
  if (value.is<UnitAttr>()) {
    printer << ' ' << row_.properties[piece.number].name;
  } else if (value.is<IntegerAttr>()) {
    printer << value.as<IntegerAttr>().value();
  } else if (value.is<DenseArrayAttr>()) {
    printMixedList(printer << '[', mixedList(value, valuesOf(op, piece.group)));
    printer << ']';
  } else if (value) {
    printer << value;
  }
}

// Checking.

void RowDef::verifyOp(Operation& op, OpVerifier& check) const {
  // Written types come first, since implied ones follow from them.
  for (unsigned index = 0; index < groups_.size(); ++index) {
    Group group = groups_[index];
    ValueRange values = valuesOf(op, index);
    check.that(group.isList || values.size() == 1 || (values.empty() && group.isOptional),
               "needs {}one operand in segment {}", group.isOptional ? "at most " : "", index);
    if (group.role == Role::Index) check.areIndices(values);
    if (group.role == Role::Condition) verifyCondition(values.front(), check);
    if (group.role == Role::MemRef)
      for (Value* value : values) check.typeOf<MemRefType>(value, "a memref");
    if (group.role == Role::Tensor)
      for (Value* value : values) check.typeOf<TensorType>(value, "a tensor");
  }
  for (unsigned index = 0; index < groups_.size(); ++index) {
    Role role = groups_[index].role;
    if (role != Role::Same && role != Role::Element) continue;
    Type type = impliedType(role, valuesOf(op, lastWritten_).front()->type(), op.context());
    std::string_view what = index == numOperandGroups_ ? "result" : "operand";
    for (Value* value : valuesOf(op, index))
      verifyType(value, type, role == Role::Element ? "element" : what, check);
  }
  verify(op, check);
}

}  // namespace minir
