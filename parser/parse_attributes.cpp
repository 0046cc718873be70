// Reads attributes. The first token tells which kind follows; a type counts as one too.
//
//   {sizes = [1, 2 : i8], callee = @f, element = f32, layout = strided<[?, 1], offset: 4>, flag}

#include "parser/affine_parser.h"
#include "parser/attr_parser.h"
#include "parser/number_literal.h"

namespace minir {

Attr AttrParser::parseAttr(Type type) {
  NestingLevel level(depth_, lexer_, "types and attributes");
  switch (lexer_.peek().kind) {
    case TokenKind::Integer:
    case TokenKind::Float: return parseNumberAttr(type);
    case TokenKind::Symbol: return parseSymbolRef();
    case TokenKind::String: {
      std::string value = lexer_.takeString();
      return StringAttr::get(context_, value, parseTrailingType(type));
    }
    case TokenKind::AttrName: {
      if (aliases_.atAlias()) return aliases_.use(lexer_.take()).as<Attr>();
      std::string spelling = aliases_.takeDialectSpelling();
      return DialectAttr::get(context_, spelling, type ? Type() : parseTrailingType(type));
    }
    default: break;
  }
  if (lexer_.at("-")) return parseNumberAttr(type);
  if (lexer_.accept("[")) {
    std::vector<Attr> elements;
    lexer_.listUntil("]", [&] { elements.push_back(parseAttr()); });
    return ArrayAttr::get(context_, elements);
  }
  if (lexer_.at("{")) {
    std::vector<NamedAttr> entries;
    parseEntries([&](NamedAttr entry, Location) { entries.push_back(entry); });
    return DictionaryAttr::get(context_, entries);
  }
  return parseKeywordAttr(type);
}

Attr AttrParser::parseKeywordAttr(Type type) {
  if (lexer_.accept("true")) return IntegerAttr::getBool(context_, true);
  if (lexer_.accept("false")) return IntegerAttr::getBool(context_, false);
  if (lexer_.accept("unit")) return UnitAttr::get(context_);
  if (lexer_.accept("affine_map")) return AffineParser(context_, lexer_).parseMap();
  if (lexer_.accept("affine_set")) return AffineParser(context_, lexer_).parseSet();
  if (lexer_.at("dense") || lexer_.at("sparse")) return parseElements(type);
  if (lexer_.accept("dense_resource")) return parseDenseResource(type);
  if (lexer_.accept("array")) return parseDenseArray();
  if (lexer_.accept("strided")) return parseStridedLayout();
  if (lexer_.accept("loc")) {
    lexer_.expect("(");
    LocationAttr location = parseLocation();
    lexer_.expect(")");
    return location;
  }
  if (lexer_.at("distinct"))
    fail(lexer_.location(), "`{}` attributes are left out of minir", lexer_.peek().text);
  if (!atType()) failUnknownType("an attribute");
  return TypeAttr::get(parseType());
}

Type AttrParser::parseTrailingType(Type given) {
  return !given && lexer_.accept(":") ? parseType() : given;
}

Attr AttrParser::parseNumberAttr(Type type) {
  NumberLiteral number(lexer_);
  type = parseTrailingType(type);
  if (!type && number.isFloat()) type = FloatType::get(context_, "f64");
  if (!type) type = IntegerType::get(context_, 64);
  uint64_t bits = number.bitsAs(type);
  if (type.isFloat()) return FloatAttr::fromBits(type, bits);
  return IntegerAttr::get(type, static_cast<int64_t>(bits));
}

void AttrParser::parseEntries(FunctionRef<void(NamedAttr, Location)> add) {
  HashMap<StringAttr, Location> seen;
  lexer_.expect("{");
  lexer_.listUntil("}", [&] {
    Location loc = lexer_.location();
    StringAttr name =
        lexer_.at(TokenKind::String)
            ? StringAttr::get(context_, lexer_.takeString())
            : StringAttr::get(context_,
                              lexer_.take(TokenKind::Keyword, "an attribute's name").text);
    if (name.value().empty()) fail(loc, "an attribute's name cannot be empty");
    if (auto [first, isNew] = seen.insert(name, loc); !isNew)
      throw Error(error(loc, "attribute `{}` is given twice", name.value())
                      .note(*first, "first given here"));
    add({name, lexer_.accept("=") ? parseAttr() : UnitAttr::get(context_)}, loc);
  });
}

Attr AttrParser::parseSymbolRef() {
  std::string root = lexer_.takeSymbolName();
  std::vector<Attr> nested;
  while (lexer_.accept("::")) nested.push_back(StringAttr::get(context_, lexer_.takeSymbolName()));
  return SymbolRefAttr::get(context_, root, nested);
}

Attr AttrParser::parseStridedLayout() {
  auto parseAmount = [&] {
    if (lexer_.accept("?")) return kDynamic;
    Location loc = lexer_.location();
    int64_t amount = lexer_.takeInteger();
    if (amount == kDynamic) fail(loc, "this number is too small for a stride or an offset");
    return amount;
  };
  StridedLayout layout;
  lexer_.expect("<");
  lexer_.expect("[");
  lexer_.listUntil("]", [&] { layout.strides.push_back(parseAmount()); });
  if (lexer_.accept(",")) {
    lexer_.expect("offset");
    lexer_.expect(":");
    layout.offset = parseAmount();
  }
  lexer_.expect(">");
  return StridedLayoutAttr::get(context_, layout);
}

}  // namespace minir
