// Reads constants whose data stands at the end of the file, as exporters write a model's weights.
//
//   %w = arith.constant dense_resource<weights> : tensor<2xf32>
//   {-#
//     dialect_resources: { builtin: { weights: "0x040000000000803F00000040" } }
//   #-}
//
// A blob is four bytes of alignment and then the elements. Its digits are checked, and left where
// they are. A name that has no blob stands for data that was elided.

#include <bit>

#include "ir/elements.h"
#include "parser/attr_parser.h"

namespace minir {

Attr AttrParser::parseDenseResource(Type type) {
  lexer_.expect("<");
  Location loc = lexer_.location();
  StringAttr name = parseResourceName();
  lexer_.expect(">");
  if (!type) lexer_.expect(":");
  Location typeLoc = type ? loc : lexer_.location();
  if (!type) type = parseType();
  if (!type.is<ShapedType>())
    fail(typeLoc, "`dense_resource` needs a tensor or vector type, not `{}`", type);
  // Two constants that were elided need not have been equal.
  size_t blob = name.value() == DenseResourceAttr::kElided ? context_.sources().addBlob(loc)
                                                           : blobNamed(name, loc);
  return DenseResourceAttr::get(type.as<ShapedType>(), name.value(), blob);
}

size_t AttrParser::blobNamed(StringAttr name, Location loc) {
  auto [blob, isNew] = blobsByName_.insert(name);
  if (isNew) *blob = context_.sources().addBlob(loc);
  return *blob;
}

StringAttr AttrParser::parseResourceName() {
  if (lexer_.at(TokenKind::String)) return StringAttr::get(context_, lexer_.takeString());
  return StringAttr::get(context_, lexer_.take(TokenKind::Keyword, "the name of a resource").text);
}

/// `name: value, ...` and then `close`.
void AttrParser::parseResourceEntries(std::string_view close,
                                      FunctionRef<void(StringAttr, Location)> parseValue) {
  if (close == "}") lexer_.expect("{");
  lexer_.listUntil(close, [&] {
    Location loc = lexer_.location();
    StringAttr name = parseResourceName();
    lexer_.expect(":");
    parseValue(name, loc);
  });
}

std::string_view AttrParser::parseBlobDigits() {
  constexpr size_t kAlignmentDigits = 8;
  Location loc = lexer_.location();
  if (!lexer_.peek().text.starts_with("\"0x")) lexer_.failExpected("a blob, as `\"0x...\"`");
  std::string_view digits = lexer_.take().text.substr(3);
  digits.remove_suffix(1);
  if (size_t good = countHexDigits(digits) / 2 * 2; good < digits.size())
    fail(lexer_.locationOf(digits.data() + good), "expected two hexadecimal digits");
  if (digits.size() < kAlignmentDigits) fail(loc, "a blob must begin with four bytes of alignment");
  int bitsSet = 0;
  for (char byte : bytesOfHexDigits(digits.substr(0, kAlignmentDigits)))
    bitsSet += std::popcount(static_cast<uint8_t>(byte));
  if (bitsSet > 1) fail(loc, "the first four bytes of a blob, its alignment, must be a power of 2");
  return digits;
}

void AttrParser::parseBuiltinResources() {
  parseResourceEntries("}", [&](StringAttr name, Location loc) {
    ResourceBlob& blob = context_.sources().blob(blobNamed(name, loc));
    if (!blob.digits.empty())
      throw Error(error(loc, "the resource `{}` is given twice", name.value())
                      .note(blob.loc, "first given here"));
    blob = {parseBlobDigits(), loc};
  });
}

bool AttrParser::atResourceSection() const {
  return std::string_view(lexer_.peek().begin(), lexer_.textEnd()).starts_with("{-#");
}

void AttrParser::parseResourceSection(std::vector<ExternalResource>& external) {
  auto parseExternalGroup = [&](StringAttr group, Location) {
    parseResourceEntries("}", [&](StringAttr key, Location) {
      if (!lexer_.at(TokenKind::String) && !lexer_.at("true") && !lexer_.at("false"))
        lexer_.failExpected("a string, `true` or `false`");
      external.push_back({group, key, lexer_.take().text});
    });
  };
  auto parseDialectGroup = [&](StringAttr dialect, Location loc) {
    if (dialect.value() != "builtin")
      fail(loc, "minir reads only the resources of `builtin`, not of `{}`", dialect.value());
    parseBuiltinResources();
  };
  lexer_.restartAt(lexer_.peek().begin() + std::string_view("{-#").size());
  // The lexer takes the `#-` of the closing `#-}` for a name.
  parseResourceEntries("#-", [&](StringAttr key, Location loc) {
    if (key.value() == "dialect_resources")
      parseResourceEntries("}", parseDialectGroup);
    else if (key.value() == "external_resources")
      parseResourceEntries("}", parseExternalGroup);
    else
      fail(loc, "expected `dialect_resources` or `external_resources`, found `{}`", key.value());
  });
  lexer_.expect("}");
}

}  // namespace minir
