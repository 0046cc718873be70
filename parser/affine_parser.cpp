#include "parser/affine_parser.h"

#include <optional>
#include <vector>

namespace minir {
namespace {

std::optional<NodeKind> productOperatorAt(const Lexer& lexer) {
  if (lexer.at("*")) return NodeKind::Mul;
  if (lexer.at("floordiv")) return NodeKind::FloorDiv;
  if (lexer.at("ceildiv")) return NodeKind::CeilDiv;
  if (lexer.at("mod")) return NodeKind::Mod;
  return std::nullopt;
}

}  // namespace

AffineExpr AffineParser::parseSum(ParseVariable parseVariable) {
  AffineExpr sum = parseProduct(parseVariable);
  while (lexer_.at("+") || lexer_.at("-")) {
    bool subtracts = lexer_.take().text == "-";
    AffineExpr term = parseProduct(parseVariable);
    sum = subtracts ? sum - term : sum + term;
  }
  return sum;
}

AffineExpr AffineParser::parseProduct(ParseVariable parseVariable) {
  AffineExpr product = parseFactor(parseVariable);
  while (std::optional<NodeKind> kind = productOperatorAt(lexer_)) {
    Location loc = lexer_.location();
    std::string_view spelling = lexer_.take().text;
    AffineExpr factor = parseFactor(parseVariable);
    if (!isSymbolic(factor)) {
      if (kind != NodeKind::Mul)
        fail(loc, "not affine: the right side of `{}` depends on a dimension", spelling);
      if (!isSymbolic(product)) fail(loc, "not affine: both sides of `*` depend on a dimension");
    }
    product = affineBinary(*kind, product, factor);
  }
  return product;
}

AffineExpr AffineParser::parseFactor(ParseVariable parseVariable) {
  if (lexer_.at(TokenKind::Integer)) return affineConstant(context_, lexer_.takeInteger());
  if (lexer_.at(TokenKind::Value) || lexer_.at(TokenKind::Keyword)) return parseVariable();
  NestingLevel level(depth_, lexer_, "affine expressions");
  if (lexer_.accept("(")) {
    AffineExpr sum = parseSum(parseVariable);
    lexer_.expect(")");
    return sum;
  }
  if (!lexer_.at("-")) lexer_.failExpected("an affine expression");
  const char* minus = lexer_.take().begin();
  if (!lexer_.at(TokenKind::Integer)) return -parseFactor(parseVariable);
  lexer_.restartAt(minus);  // The lowest integer has no positive counterpart to negate.
  return affineConstant(context_, lexer_.takeInteger());
}

void AffineParser::parseDeclarations() {
  auto declare = [&](AffineExpr variable) {
    Location loc = lexer_.location();
    std::string_view name = lexer_.take(TokenKind::Keyword, "the name of a variable").text;
    if (!declared_.insert(name, variable).second) fail(loc, "`{}` is declared twice", name);
  };
  lexer_.expect("<");
  lexer_.expect("(");
  lexer_.listUntil(")", [&] { declare(affineDim(context_, numDims_++)); });
  if (lexer_.accept("["))
    lexer_.listUntil("]", [&] { declare(affineSymbol(context_, numSymbols_++)); });
}

AffineExpr AffineParser::parseDeclaredSum() {
  return parseSum([&] {
    const AffineExpr* variable = declared_.find(lexer_.peek().text);
    if (!variable) lexer_.failExpected("one of the declared dimensions or symbols");
    lexer_.take();
    return *variable;
  });
}

AffineMap AffineParser::parseMap() {
  parseDeclarations();
  lexer_.expect("->");
  lexer_.expect("(");
  std::vector<AffineExpr> results;
  lexer_.listUntil(")", [&] { results.push_back(parseDeclaredSum()); });
  lexer_.expect(">");
  return AffineMap::get(context_, numDims_, numSymbols_, results);
}

IntegerSet AffineParser::parseSet() {
  parseDeclarations();
  lexer_.expect(":");
  lexer_.expect("(");
  std::vector<AffineExpr> constraints;
  std::vector<int64_t> equalities;
  lexer_.listUntil(")", [&] {
    AffineExpr left = parseDeclaredSum();
    if (!lexer_.at(">") && !lexer_.at("<") && !lexer_.at("="))
      lexer_.failExpected("`>=`, `<=` or `==`");
    Token relation = lexer_.take();
    if (!lexer_.accept("="))
      fail(lexer_.locationOf(relation.begin()), "a constraint compares with `>=`, `<=` or `==`");
    AffineExpr right = parseDeclaredSum();
    constraints.push_back(relation.text == "<" ? right - left : left - right);
    equalities.push_back(relation.text == "=" ? 1 : 0);
  });
  lexer_.expect(">");
  if (constraints.empty())  // No constraint is held as `0 == 0`.
    return IntegerSet::get(context_, numDims_, numSymbols_, {affineConstant(context_, 0)}, {1});
  return IntegerSet::get(context_, numDims_, numSymbols_, constraints, equalities);
}

}  // namespace minir
