// Reads ops, blocks and regions, by recursive descent with one token of look-ahead.
//
//   %sum, %pair:2 = "dialect.op"(%a) [^next] <{property}> ({region}) {attribute} : (t) -> (t, u, u)
//   %sum = arith.addi %a, %b : i32
//
// The generic form is read here. For the custom form, the op's definition reads what follows its
// name, through `OpParser`. Either way the parts collect in an `OpState`, from which the op is made
// in one piece. There is one state for each level of nesting, reused from op to op.

#include "parser/parser.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "ir/interfaces/scalar_op.h"
#include "ir/limits.h"
#include "ir/op_definition.h"
#include "ir/op_parser.h"
#include "ir/verifier.h"
#include "parser/affine_parser.h"
#include "parser/module_parser.h"
#include "parser/unknown_op.h"

namespace minir {
namespace {

constexpr std::string_view kTopOpName = "builtin.module";

/// Puts an attribute in its property's slot, or else among the others.
void addToOpState(OpState& state, NamedAttr entry, Location loc) {
  std::string_view name = entry.name.value();
  int slot = state.kind->definition ? state.kind->propertyIndex(name) : -1;
  if (slot < 0) return state.attrs.push_back(entry);
  Attr& property = state.properties[slot];
  if (property && property != entry.value)
    fail(loc, "`{}` is already given, as `{}`", name, property);
  auto spelled = entry.value.as<DialectAttr>();
  if (!spelled || spelled.spelling() != state.kind->spec.properties[slot].defaultSpelling)
    property = spelled ? normalizeFlags(spelled) : entry.value;
}

std::optional<unsigned> positionOfOperand(Span<OperandName> names, const OperandName& wanted) {
  for (unsigned at = 0; at < names.size(); ++at)
    if (names[at].name == wanted.name && names[at].resultIndex == wanted.resultIndex) return at;
  return std::nullopt;
}

}  // namespace

void ModuleParser::resetOpState(OpState& state, const OpKind& kind, Location loc) {
  state.kind = &kind;
  state.loc = loc;
  state.operands.clear();
  state.resultTypes.clear();
  state.properties.assign(kind.definition ? kind.spec.properties.size() : 1, Attr());
  state.attrs.clear();
  state.successors.clear();
  state.regions.clear();
  state.segmentSizes.clear();
}

// The top level.

ParsedModule ModuleParser::parseTopLevel() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with("ML\xEFR"))
    fail(location(), "MLIR bytecode is left out of minir; `mlir-opt FILE` turns it into text");
  Operation* module = Operation::create(context_.kind(kTopOpName), location(), {.numRegions = 1});
  Block& body = module->region().addBlock();
  topBlock_ = &body;
  lexer_.restartAt(text_.data() + (text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));

  BlockLabels labels(context_);
  labels_ = &labels;
  ValueNames::Scope scope = values_.enter(/*isIsolated=*/true);
  while (!lexer_.at(TokenKind::End)) parseTopLevelItem(body);
  labels_ = nullptr;
  labels.checkAllDefined();
  values_.leave(scope, module->region());
  attrs_.resolveLateLocations();

  if (Operation* only = body.front(); only && only == body.back() && only->name() == kTopOpName) {
    only->detach();
    std::exchange(module, only)->erase();
  } else {
    // A module that is not in the text is at line 0 of its file, as in MLIR.
    LocationAttr nowhere = LocationAttr::getFile(context_, file_.name, {0, 0});
    module->setLoc(context_.sources().addWritten(module->loc(), nowhere));
  }
  return {module, aliases_.definitions(), std::move(externalResources_)};
}

void ModuleParser::parseTopLevelItem(Block& body) {
  if (lexer_.at(TokenKind::AttrName))
    aliases_.parseDefinition([&]() -> Interned { return attrs_.parseAttr(); });
  else if (lexer_.at(TokenKind::TypeName))
    aliases_.parseDefinition([&]() -> Interned { return attrs_.parseType(); });
  else if (attrs_.atResourceSection())
    attrs_.parseResourceSection(externalResources_);
  else
    parseOperation(body);
}

// Ops.

void ModuleParser::parseOperation(Block& block) {
  if (numPending_ == pending_.size()) pending_.push_back(std::make_unique<PendingOp>());
  std::string_view outerDialect = numPending_ > 0 ? pending_[numPending_ - 1]->defaultDialect : "";
  PendingOp& pending = *pending_[numPending_++];
  OpState& state = pending.state;

  state.kind = nullptr;
  parseResultNames(pending.results);
  Location loc = location();
  bool isGeneric = lexer_.at(TokenKind::String);
  const OpKind& kind = parseOpName(outerDialect);
  resetOpState(state, kind, loc);
  pending.defaultDialect =
      kind.spec.defaultDialect.empty() ? outerDialect : kind.spec.defaultDialect;
  if (isGeneric)
    parseGenericForm(pending);
  else
    kind.definition->parse(*this, state);
  if (lexer_.at("loc")) state.loc = attrs_.parseOptionalLocation(state.loc);

  Operation* op = createOp(state);
  op->moveTo(block);
  nameResults(*op, pending.results);
  --numPending_;
}

void ModuleParser::parseResultNames(std::vector<ResultGroup>& results) {
  results.clear();
  if (!lexer_.at(TokenKind::Value)) return;
  do {
    ResultGroup& group = results.emplace_back(ResultGroup{parseValueName()});
    if (!lexer_.accept(":")) continue;
    Location loc = location();
    group.count = lexer_.takeInteger();
    if (group.count < 1 || group.count > std::numeric_limits<int32_t>::max())
      fail(loc, "a name cannot stand for {} results", group.count);
  } while (lexer_.accept(","));
  lexer_.expect("=");
}

const OpKind& ModuleParser::parseOpName(std::string_view defaultDialect) {
  Location loc = location();
  if (lexer_.at(TokenKind::String)) {
    std::string_view quoted = lexer_.peek().text;
    if (quoted.size() > 2 && !contains(quoted, '\\') && !contains(quoted, '\0'))
      return context_.kind(lexer_.take().text.substr(1, quoted.size() - 2));
    std::string name = lexer_.takeString();
    if (name.empty() || name.find('\0') != std::string::npos)
      fail(loc, "an op's name cannot be empty or contain a zero byte");
    return context_.kind(name);
  }
  if (lexer_.at("}")) fail(loc, "expected an op, found `}}`");
  if (!lexer_.at(TokenKind::Keyword)) lexer_.failExpected("an op");
  std::string_view name = lexer_.peek().text;
  const OpKind* kind = context_.findKind(name);
  if (!kind) kind = findInDialect(defaultDialect, name);
  if (!kind) kind = findInDialect("builtin", name);
  if (!kind) {
    auto fits = [&, token = lexer_.peek()](const OpKind& other) { return readsAs(other, token); };
    throw Error(unknownOpError(name, loc, context_.registry(), fits));
  }
  lexer_.take();
  return *kind;
}

const OpKind* ModuleParser::findInDialect(std::string_view dialect, std::string_view name) {
  return context_.findKind(qualifiedName_.assign(dialect).append(".").append(name));
}

void ModuleParser::parseGenericForm(PendingOp& pending) {
  sawKnownOpInGenericForm_ |= pending.state.kind->definition != nullptr;
  OpState& state = pending.state;
  pending.operands.clear();
  lexer_.expect("(");
  lexer_.listUntil(")", [&] { pending.operands.push_back(parseOperand()); });
  if (lexer_.accept("["))
    lexer_.listUntil("]", [&] { state.successors.push_back(parseSuccessor()); });
  if (lexer_.accept("<")) {
    parseGenericProperties(state);
    lexer_.expect(">");
  }
  if (lexer_.accept("(")) lexer_.listUntil(")", [&] { parseRegion(state.addRegion(), {}); });
  parseOptionalAttrDict(state);
  lexer_.expect(":");
  parseGenericType(pending);
}

void ModuleParser::parseGenericProperties(OpState& state) {
  if (state.kind->definition && lexer_.at("{")) return parseOptionalAttrDict(state);
  Location loc = location();
  Attr properties = attrs_.parseAttr();
  if (!state.kind->definition) {
    state.properties[0] = properties;
    return;
  }
  if (!properties.is<DictionaryAttr>())
    fail(loc, "the properties of `{}` must be a dictionary", state.kind->name);
  for (NamedAttr entry : properties.as<DictionaryAttr>().entries()) addToOpState(state, entry, loc);
}

void ModuleParser::parseGenericType(PendingOp& pending) {
  OpState& state = pending.state;
  Location loc = location();
  pending.operandTypes.clear();
  if (lexer_.at("(")) {
    attrs_.parseSignature(pending.operandTypes, state.resultTypes);
  } else {
    auto type = parseTypeAs<FunctionType>("the op's type, as `(operands) -> results`");
    append(pending.operandTypes, type.inputs());
    append(state.resultTypes, type.results());
  }
  if (pending.operandTypes.size() != pending.operands.size())
    fail(loc, "the op has {}, but its type lists {}",
         counted(std::ssize(pending.operands), "operand"), pending.operandTypes.size());
  OpParser::resolve(pending.operands, pending.operandTypes, state);
}

void ModuleParser::parseOptionalAttrDict(OpState& state) {
  if (!lexer_.at("{")) return;
  attrs_.parseEntries([&](NamedAttr entry, Location loc) { addToOpState(state, entry, loc); });
}

Operation* ModuleParser::createOp(OpState& state) {
  Operation* op = Operation::create(*state.kind, state.loc,
                                    {.operands = state.operands,
                                     .resultTypes = state.resultTypes,
                                     .properties = state.properties,
                                     .successors = state.successors,
                                     .numRegions = static_cast<unsigned>(state.regions.size()),
                                     .segmentSizes = state.segmentSizes});
  if (Attr written = state.segmentSizes.empty() ? Attr() : state.properties.back();
      written && written != op->properties().back())
    fail(state.loc, "`operandSegmentSizes` is given as `{}`, but the operands make it `{}`",
         written, op->properties().back());
  for (unsigned index = 0; index < op->numRegions(); ++index)
    op->region(index).takeBlocks(*state.regions[index]);
  if (state.attrs.empty()) return op;

  // Each dictionary has distinct names, but an op's syntax may have several dictionaries.
  auto nameOf = [](const NamedAttr& entry) { return entry.name.value(); };
  std::ranges::sort(state.attrs, {}, nameOf);
  if (auto twice = std::ranges::adjacent_find(state.attrs, {}, nameOf); twice != state.attrs.end())
    fail(state.loc, "attribute `{}` is given twice", twice->name.value());
  op->setAttrs(DictionaryAttr::get(context_, state.attrs));
  return op;
}

void ModuleParser::nameResults(Operation& op, Span<ResultGroup> results) {
  int64_t numNamed = 0;
  for (const ResultGroup& group : results) numNamed += group.count;
  if (numNamed > 0 && numNamed != op.numResults())
    fail(results[0].name.loc, "`{}` has {}, but there are names for {}", op.name(),
         counted(op.numResults(), "result"), numNamed);
  ValueRange unnamed = op.results();
  for (const ResultGroup& group : results) {
    values_.define(group.name.name, group.name.loc, unnamed.takeFront(group.count));
    unnamed = unnamed.dropFront(group.count);
  }
}

// Blocks and regions.

void ModuleParser::parseRegion(Region& region, Span<RegionArgument> arguments) {
  pending_[numPending_ - 1]->openRegion = &region;
  const OpKind& owner = *pending_[numPending_ - 1]->state.kind;
  // The top module does not count, so that what is read without one can be read with it.
  std::optional<NestingLevel> level;
  if (numPending_ > 1 || owner.name != kTopOpName) level.emplace(regionDepth_, lexer_, "regions");
  Location open = location();
  lexer_.expect("{");
  BlockLabels labels(context_);
  BlockLabels* outerLabels = std::exchange(labels_, &labels);
  ValueNames::Scope scope = values_.enter(owner.has(Trait::IsolatedFromAbove));

  Block* block = nullptr;
  if (!arguments.empty() && lexer_.at(TokenKind::Block))
    fail(location(), "this block takes its arguments from `{}`, so it has no label", owner.name);
  if (!arguments.empty() || !(lexer_.at("}") || lexer_.at(TokenKind::Block))) {
    block = Block::create(context_);
    block->moveTo(region);
    for (const RegionArgument& argument : arguments) addArgument(*block, argument);
  }
  while (!lexer_.at("}")) {
    if (lexer_.at(TokenKind::End))
      throw Error(error(location(), "expected `}}`, found the end of the input")
                      .note(open, "this `{{` is still open"));
    if (lexer_.at(TokenKind::Block))
      block = parseBlockHeader(region);
    else
      parseOperation(*block);
  }

  labels_ = outerLabels;
  labels.checkAllDefined();
  values_.leave(scope, region);
  lexer_.take();
}

Block* ModuleParser::parseBlockHeader(Region& region) {
  Location loc = location();
  Block* block = labels_->define(lexer_.take().text, loc, region);
  if (lexer_.accept("(")) {
    lexer_.listUntil(")", [&] {
      OperandName name = parseValueName();
      Type type = parseColonType();
      addArgument(*block, {name, type, attrs_.parseOptionalLocation(name.loc)});
    });
  }
  lexer_.expect(":");
  return block;
}

void ModuleParser::addArgument(Block& block, const RegionArgument& argument) {
  const OperandName& name = argument.name;
  if (name.resultIndex != 0) fail(name.loc, "the name of an argument cannot have a `#`");
  Value* value = block.addArgument(argument.type, argument.loc.isKnown() ? argument.loc : name.loc);
  values_.define(name.name, name.loc, {value});
}

Block* ModuleParser::parseSuccessor() {
  Location loc = location();
  return labels_->use(lexer_.take(TokenKind::Block, "a block such as `^next`").text, loc);
}

// Operands.

bool ModuleParser::at(Start start) {
  switch (start) {
    case Start::Operand: return lexer_.at(TokenKind::Value);
    case Start::Symbol: return lexer_.at(TokenKind::Symbol);
    case Start::String: return lexer_.at(TokenKind::String);
    case Start::Integer: return lexer_.at(TokenKind::Integer) || lexer_.at("-");
    case Start::Keyword: return lexer_.at(TokenKind::Keyword);
    case Start::Successor: return lexer_.at(TokenKind::Block);
  }
  return false;
}

OperandName ModuleParser::parseValueName() {
  Location loc = location();
  return {lexer_.take(TokenKind::Value, "a name such as `%x`").text.substr(1), 0, loc};
}

OperandName ModuleParser::parseOperand() {
  if (!lexer_.at(TokenKind::Value)) lexer_.failExpected(kExpectedOperand);
  OperandName operand = parseValueName();
  if (!lexer_.at(TokenKind::AttrName)) return operand;
  std::optional<uint64_t> index = unsignedValue(lexer_.peek().text.substr(1));
  if (!index || *index > std::numeric_limits<unsigned>::max())
    lexer_.failExpected("the number of a result, as in `%x#1`");
  lexer_.take();
  operand.resultIndex = static_cast<unsigned>(*index);
  return operand;
}

// With `keepsFirstRole`, a value is one variable, as in MLIR: `%n + symbol(%n)` is `d0 + d0`.
AffineExpr ModuleParser::parseAffineOperand(SmallVector<OperandName>& dims,
                                            SmallVector<OperandName>& symbols,
                                            bool keepsFirstRole) {
  bool isSymbol = lexer_.accept("symbol");
  if (isSymbol) lexer_.expect("(");
  OperandName operand = parseOperand();
  if (isSymbol) lexer_.expect(")");
  if (keepsFirstRole && positionOfOperand(isSymbol ? dims : symbols, operand)) isSymbol = !isSymbol;

  SmallVector<OperandName>& names = isSymbol ? symbols : dims;
  unsigned position = positionOfOperand(names, operand).value_or(names.size());
  if (position == names.size()) names.push_back(operand);
  return isSymbol ? affineSymbol(context_, position) : affineDim(context_, position);
}

AffineExpr ModuleParser::parseAffineExprOfOperands(SmallVector<OperandName>& dims,
                                                   SmallVector<OperandName>& symbols) {
  return AffineParser(context_, lexer_).parseSum([&] {
    return parseAffineOperand(dims, symbols, /*keepsFirstRole=*/false);
  });
}

AffineMap ModuleParser::parseAffineMapOfOperands(std::string_view open, std::string_view close,
                                                 SmallVector<OperandName>& operands) {
  mapDims_.clear();
  mapSymbols_.clear();
  mapResults_.clear();
  AffineParser affine(context_, lexer_);
  auto variable = [&] {
    return parseAffineOperand(mapDims_, mapSymbols_, /*keepsFirstRole=*/true);
  };
  lexer_.expect(open);
  lexer_.listUntil(close, [&] { mapResults_.push_back(affine.parseSum(variable)); });
  append(operands, mapDims_);
  append(operands, mapSymbols_);
  return AffineMap::get(context_, static_cast<unsigned>(mapDims_.size()),
                        static_cast<unsigned>(mapSymbols_.size()), mapResults_);
}

namespace {

/// Apart from verification, so that the parser's tables are freed before the verifier makes its
/// own.
OrError<ParsedModule> parseUnverified(Context& context, const SourceFile& file,
                                      std::string_view text) {
  ModuleParser parser(context, file, text);
  try {
    return parser.parseTopLevel();
  } catch (const Error& thrown) {
    Diagnostic diagnostic = thrown.diagnostic();
    if (!diagnostic.loc.isKnown()) diagnostic.loc = parser.location();
    parser.addHint(diagnostic);
    return parser.explainLoopBound().value_or(diagnostic);
  }
}

}  // namespace

OrError<ParsedModule> parseModule(Context& context, const SourceFile& file, std::string_view text) {
  OrError<ParsedModule> parsed = parseUnverified(context, file, text);
  if (!parsed) return parsed;
  if (std::optional<Diagnostic> fault = verify(*parsed->module)) return std::move(*fault);
  return parsed;
}

OrError<ParsedModule> parseSource(Context& context, std::string fileName, std::string text) {
  try {
    const SourceFile& file = context.sources().add(std::move(fileName), std::move(text));
    return parseModule(context, file, file.text);
  } catch (const Error& tooLarge) {
    return tooLarge.diagnostic();
  }
}

}  // namespace minir
