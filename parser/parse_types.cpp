// Reads types. A program repeats a few of them endlessly, so each spelling is parsed once: the
// second `memref<100x100xf32>` costs a scan for its `>` and one look-up.

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "ir/affine_map.h"
#include "parser/attr_parser.h"

namespace minir {
namespace {

constexpr uint64_t kWidestIntegerType = (1U << 24) - 1;
constexpr size_t kLongestRememberedType = 256;

/// The kind of type that a keyword begins, if `<...>` follows it.
std::optional<NodeKind> bracketedKind(std::string_view keyword) {
  if (keyword == "memref") return NodeKind::MemRefType;
  if (keyword == "tensor") return NodeKind::TensorType;
  if (keyword == "vector") return NodeKind::VectorType;
  if (keyword == "complex") return NodeKind::ComplexType;
  if (keyword == "tuple") return NodeKind::TupleType;
  return std::nullopt;
}

/// The text up to the `>` that seems to close its first `<`; "" if there is none. A wrong guess
/// does no harm, since only what did parse as a whole type is ever remembered.
std::string_view likelySpelling(std::string_view text) {
  int depth = 0;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '<') ++depth;
    if (text[at] == '>' && text[at - 1] != '-' && --depth == 0) return text.substr(0, at + 1);
  }
  return {};
}

bool canHold(NodeKind container, Type element) {
  switch (element.kind()) {
    case NodeKind::IntegerType:
    case NodeKind::FloatType: return true;
    case NodeKind::IndexType:
    case NodeKind::DialectType: return container != NodeKind::ComplexType;
    case NodeKind::ComplexType:
    case NodeKind::VectorType:
      return container == NodeKind::TensorType || container == NodeKind::MemRefType;
    case NodeKind::MemRefType: return container == NodeKind::MemRefType;
    default: return false;
  }
}

std::string_view containerNoun(NodeKind container) {
  switch (container) {
    case NodeKind::MemRefType: return "a memref";
    case NodeKind::TensorType: return "a tensor";
    case NodeKind::VectorType: return "a vector";
    default: return "a complex number";
  }
}

/// How many dimensions a layout is for; nothing if the attribute is no layout.
std::optional<size_t> rankOfLayout(Attr attr) {
  if (auto map = attr.as<AffineMap>()) return map.numDims();
  if (auto strided = attr.as<StridedLayoutAttr>()) return strided.strides().size();
  return std::nullopt;
}

bool canBeMemorySpace(Attr attr) {
  return attr.is<IntegerAttr>() || attr.is<StringAttr>() || attr.is<DictionaryAttr>() ||
         attr.is<DialectAttr>();
}

}  // namespace

Type AttrParser::parseType() {
  if (lexer_.at(TokenKind::Keyword)) {
    if (bracketedKind(lexer_.peek().text)) return parseBracketedType();
    if (Type type = scalarType(lexer_.peek())) {
      lexer_.take();
      return type;
    }
  }
  if (lexer_.at(TokenKind::TypeName)) {
    if (aliases_.atAlias()) return aliases_.use(lexer_.take()).as<Type>();
    return DialectType::get(context_, aliases_.takeDialectSpelling());
  }
  if (!lexer_.at("(")) failUnknownType("a type");
  NestingLevel level(depth_, lexer_, "types and attributes");
  std::vector<Type> inputs;
  std::vector<Type> results;
  parseSignature(inputs, results);
  return FunctionType::get(context_, inputs, results);
}

void AttrParser::parseSignature(std::vector<Type>& inputs, std::vector<Type>& results) {
  lexer_.expect("(");
  lexer_.listUntil(")", [&] { inputs.push_back(parseType()); });
  lexer_.expect("->");
  if (lexer_.accept("("))
    lexer_.listUntil(")", [&] { results.push_back(parseType()); });
  else
    results.push_back(parseType());
}

bool AttrParser::atType() {
  if (lexer_.at(TokenKind::Keyword))
    return bracketedKind(lexer_.peek().text) || scalarType(lexer_.peek());
  return lexer_.at(TokenKind::TypeName) || lexer_.at("(");
}

Type AttrParser::scalarType(const Token& keyword) {
  std::string_view text = keyword.text;
  if (const Type* known = typesBySpelling_.find(text)) return *known;
  auto remember = [&](Type type) { return typesBySpelling_[text] = type; };
  if (text == "index") return remember(context_.indexType());
  if (text == "none") return remember(NoneType::get(context_));
  if (Type type = FloatType::get(context_, text)) return remember(type);

  Signedness signedness = Signedness::Signless;
  if (text.starts_with("si")) signedness = Signedness::Signed;
  if (text.starts_with("ui")) signedness = Signedness::Unsigned;
  if (signedness == Signedness::Signless && !text.starts_with('i')) return {};
  std::string_view digits = text.substr(text.find('i') + 1);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  std::optional<uint64_t> width = unsignedValue(digits);
  if (!width || *width > kWidestIntegerType)
    fail(lexer_.locationOf(keyword.begin()), "an integer type has at most {} bits",
         kWidestIntegerType);
  return remember(IntegerType::get(context_, static_cast<unsigned>(*width), signedness));
}

Type AttrParser::parseBracketedType() {
  Token keyword = lexer_.peek();
  std::string_view text =
      std::string_view(keyword.begin(), lexer_.textEnd()).substr(0, kLongestRememberedType);
  std::string_view spelling = text.substr(0, text.find('>') + 1);
  const Type* known = typesBySpelling_.find(spelling);
  if (!known) known = typesBySpelling_.find(spelling = likelySpelling(text));
  if (known) {
    lexer_.restartAt(keyword.begin() + spelling.size());
    return *known;
  }
  NestingLevel level(depth_, lexer_, "types and attributes");
  lexer_.take();
  lexer_.expect("<");
  Type type = parseTypeParameters(bracketedKind(keyword.text).value_or(NodeKind::TupleType));
  lexer_.expect(">");
  // A spelling with an alias is read each time, so that the alias table sees each use.
  if (lexer_.consumedEnd() == keyword.begin() + spelling.size() &&
      spelling.find_first_of("#!") == std::string_view::npos)
    typesBySpelling_[spelling] = type;
  return type;
}

Type AttrParser::parseTypeParameters(NodeKind kind) {
  if (kind == NodeKind::ComplexType) return ComplexType::get(parseElementType(kind));
  if (kind == NodeKind::TupleType) {
    std::vector<Type> elements;
    if (!lexer_.at(">")) {
      do elements.push_back(parseType());
      while (lexer_.accept(","));
    }
    return TupleType::get(context_, elements);
  }
  Shape shape = parseShape(kind);
  Type element = parseElementType(kind);
  if (kind == NodeKind::VectorType) return VectorType::get(shape.sizes, element, shape.scalable);
  if (kind == NodeKind::MemRefType) return parseMemRefParameters(shape, element);
  if (!shape.hasRank) return TensorType::getUnranked(element);
  return TensorType::get(shape.sizes, element, lexer_.accept(",") ? parseAttr() : Attr());
}

// `4x?xf32` is not made of tokens, so each step stops at the last token of a dimension and finds
// the `x` in the raw text.
AttrParser::Shape AttrParser::parseShape(NodeKind kind) {
  auto takeWithCross = [&](const char* dimensionEnd) {
    const char* cross = lexer_.skipBlanks(dimensionEnd);
    bool found = cross < lexer_.textEnd() && *cross == 'x';
    lexer_.restartAt(found ? cross + 1 : dimensionEnd);
    if (!found) lexer_.failExpected("`x` after a dimension");
  };
  Shape shape;
  if (kind != NodeKind::VectorType && lexer_.at("*")) {
    takeWithCross(lexer_.peek().end());
    shape.hasRank = false;
    return shape;
  }
  while (lexer_.at(TokenKind::Integer) || lexer_.at("?") ||
         (kind == NodeKind::VectorType && lexer_.at("["))) {
    shape.sizes.push_back(parseDimension(kind, shape));
    takeWithCross(lexer_.peek().isHexadecimal() ? lexer_.peek().begin() + 1 : lexer_.peek().end());
  }
  if (lexer_.at("-")) fail(lexer_.location(), "a size cannot be negative; `?` is an unknown one");
  if (shape.scalable.find('1') == std::string::npos) shape.scalable.clear();
  return shape;
}

// Leaves the dimension's last token unconsumed.
int64_t AttrParser::parseDimension(NodeKind kind, Shape& shape) {
  bool isScalable = lexer_.accept("[");
  shape.scalable += isScalable ? '1' : '0';
  Location loc = lexer_.location();
  int64_t size = kDynamic;
  if (lexer_.peek().isHexadecimal()) {
    size = 0;  // The `0xf32` of `tensor<0xf32>`.
  } else if (lexer_.at(TokenKind::Integer)) {
    std::optional<uint64_t> value = unsignedValue(lexer_.peek().text);
    if (!value || *value > uint64_t{std::numeric_limits<int64_t>::max()})
      fail(loc, "this size does not fit in 64 signed bits");
    size = static_cast<int64_t>(*value);
  }
  if (kind == NodeKind::VectorType && size <= 0)
    fail(loc, "the sizes of a vector must be positive constants");
  if (isScalable) {
    lexer_.take();
    if (!lexer_.at("]")) lexer_.failExpected("`]`");
  }
  return size;
}

Type AttrParser::parseElementType(NodeKind container) {
  Location loc = lexer_.location();
  Type element = parseType();
  if (!canHold(container, element))
    fail(loc, "{} cannot have elements of type `{}`", containerNoun(container), element);
  return element;
}

Type AttrParser::parseMemRefParameters(const Shape& shape, Type element) {
  Attr layout;
  Attr memorySpace;
  while (lexer_.accept(",")) {
    Location loc = lexer_.location();
    Attr attr = parseAttr();
    std::optional<size_t> rank = rankOfLayout(attr);
    if (memorySpace || (layout && rank))
      fail(loc, "a memref has at most one layout, and after it at most one memory space");
    if (!rank && !canBeMemorySpace(attr))
      fail(loc, "`{}` is neither a layout nor a memory space", attr);
    if (rank && !shape.hasRank) fail(loc, "a memref without a rank cannot have a layout");
    if (rank && *rank != shape.sizes.size())
      fail(loc, "this layout is for rank {}, but the memref has rank {}", *rank,
           shape.sizes.size());
    (rank ? layout : memorySpace) = attr;
  }
  if (!shape.hasRank) return MemRefType::getUnranked(element, memorySpace);
  return MemRefType::get(shape.sizes, element, layout, memorySpace);
}

void AttrParser::failUnknownType(std::string_view expected) const {
  if (!lexer_.at(TokenKind::Keyword)) lexer_.failExpected(expected);
  if (lexer_.at("type")) fail(lexer_.location(), "a type alias is now written without `type`");
  if (lexer_.at("offset"))
    fail(lexer_.location(), "a strided layout is now written `strided<[4, 1], offset: 0>`");
  if (lexer_.at("d0"))
    fail(lexer_.location(),
         "a map or set is now written in `affine_map<...>` or `affine_set<...>`");
  using Renaming = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Renaming, 6> kNamesFromC = {{{"bool", "i1"},
                                                    {"int", "i32"},
                                                    {"long", "i64"},
                                                    {"half", "f16"},
                                                    {"float", "f32"},
                                                    {"double", "f64"}}};
  std::string_view word = lexer_.peek().text;
  std::vector<std::string> words = {"index", "i1",   "i8",     "i16",    "i32",    "i64",
                                    "f16",   "bf16", "f32",    "f64",    "memref", "tensor",
                                    "tuple", "none", "vector", "complex"};
  if (expected != "a type")
    words.insert(words.end(), {"true", "false", "unit", "dense", "array", "strided", "affine_map",
                               "affine_set"});
  auto fromC = std::ranges::find(kNamesFromC, word, &Renaming::first);
  std::string hint = fromC != kNamesFromC.end() ? fmt::format("; did you mean `{}`?", fromC->second)
                                                : didYouMean(word, words);
  fail(lexer_.location(), "expected {}, found `{}`{}", expected, word, hint);
}

}  // namespace minir
