// Reads written locations. Unlike any other alias, one that is the whole location of an op or an
// argument may be defined after its use, which is where mlir-opt puts it.
//
//   return loc(#exit)
//   #exit = loc(callsite("inner"("a.c":3:1) at fused["a.c":9:2 to :7, unknown]))

#include <limits>

#include "parser/attr_parser.h"

namespace minir {

Location AttrParser::parseOptionalLocation(Location place) {
  if (!lexer_.accept("loc")) return place;
  lexer_.expect("(");
  bool isLate = lexer_.at(TokenKind::AttrName) && !aliases_.isDefined(lexer_.peek().text);
  Location location = context_.sources().addWritten(
      place, isLate ? LocationAttr::getUnknown(context_) : parseLocation());
  if (isLate) lateLocations_.push_back({location, lexer_.take()});
  lexer_.expect(")");
  return location;
}

void AttrParser::resolveLateLocations() {
  for (const LateLocation& late : lateLocations_)
    context_.sources().setWritten(late.location, aliasedLocation(late.alias));
}

LocationAttr AttrParser::aliasedLocation(const Token& alias) {
  auto location = aliases_.use(alias).as<LocationAttr>();
  if (!location) fail(lexer_.locationOf(alias.begin()), "`{}` is not a location", alias.text);
  return location;
}

LocationAttr AttrParser::parseLocation() {
  NestingLevel level(depth_, lexer_, "locations");
  if (lexer_.at(TokenKind::AttrName)) return aliasedLocation(lexer_.take());
  if (lexer_.at(TokenKind::String)) return parseQuotedLocation();
  if (lexer_.accept("unknown")) return LocationAttr::getUnknown(context_);
  if (lexer_.accept("callsite")) {
    lexer_.expect("(");
    LocationAttr callee = parseLocation();
    lexer_.expect("at");
    LocationAttr caller = parseLocation();
    lexer_.expect(")");
    return LocationAttr::getCallSite(callee, caller);
  }
  if (!lexer_.accept("fused")) lexer_.failExpected("a location");
  Attr metadata;
  if (lexer_.accept("<")) {
    metadata = parseAttr();
    lexer_.expect(">");
  }
  std::vector<Attr> parts;
  lexer_.expect("[");
  lexer_.listUntil("]", [&] { parts.push_back(parseLocation()); });
  return LocationAttr::getFused(context_, parts, metadata);
}

// `"name"`, `"name"(location)`, or `"file":line:column to line:column` and its shorter forms.
LocationAttr AttrParser::parseQuotedLocation() {
  std::string text = lexer_.takeString();
  if (lexer_.accept("(")) {
    LocationAttr child = parseLocation();
    lexer_.expect(")");
    return LocationAttr::getName(text, child);
  }
  if (!lexer_.accept(":")) return LocationAttr::getName(text, LocationAttr::getUnknown(context_));

  auto parseCoordinate = [&] {
    Location loc = lexer_.location();
    int64_t number = lexer_.takeInteger();
    if (number < 0 || number > std::numeric_limits<uint32_t>::max())
      fail(loc, "{} cannot be a line or a column", number);
    return number;
  };
  int64_t line = parseCoordinate();
  if (!lexer_.accept(":")) return LocationAttr::getFile(context_, text, {line});
  int64_t column = parseCoordinate();
  if (!lexer_.accept("to")) return LocationAttr::getFile(context_, text, {line, column});
  int64_t endLine = lexer_.at(":") ? line : parseCoordinate();
  lexer_.expect(":");
  return LocationAttr::getFile(context_, text, {line, column, endLine, parseCoordinate()});
}

}  // namespace minir
