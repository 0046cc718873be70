// Reads the constant parts of the text: types, attributes and locations, and the aliases that stand
// for them. It knows nothing of ops. Its methods are in the `parse_*.cpp` file of their concept.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/attributes.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "ir/context.h"
#include "parser/aliases.h"
#include "parser/lexer.h"
#include "parser/parser.h"

namespace minir {

class AttrParser {
 public:
  AttrParser(Context& context, Lexer& lexer, AliasTable& aliases)
      : context_(context), lexer_(lexer), aliases_(aliases) {}

  Type parseType();
  /// `(inputs) -> results`, appended to the two lists.
  void parseSignature(std::vector<Type>& inputs, std::vector<Type>& results);

  /// If `type` is given, a number or `dense<...>` has that type, and no `: type` follows it.
  Attr parseAttr(Type type = {});
  /// `{name = value, flag}`. Each entry is handed to `add`, with the place of its name.
  void parseEntries(FunctionRef<void(NamedAttr, Location)> add);

  /// `loc(...)` if it is next. Returns `place`, joined to the written location if there is one.
  Location parseOptionalLocation(Location place);
  /// At the end of the text, fills in each `loc(#alias)` that came before its alias.
  void resolveLateLocations();

  /// Whether `{-#` is next.
  bool atResourceSection() const;
  /// Gives the blobs their data. Appends the entries of `external_resources` to `external`.
  void parseResourceSection(std::vector<ExternalResource>& external);

 private:
  struct Shape {
    bool hasRank = true;
    std::vector<int64_t> sizes;
    std::string scalable;  ///< As for `VectorType::get`.
  };
  struct LateLocation {
    Location location;
    Token alias;
  };

  // parse_types.cpp
  bool atType();
  Type scalarType(const Token& keyword);
  Type parseBracketedType();
  Type parseTypeParameters(NodeKind kind);
  Shape parseShape(NodeKind kind);
  int64_t parseDimension(NodeKind kind, Shape& shape);
  Type parseElementType(NodeKind container);
  Type parseMemRefParameters(const Shape& shape, Type element);
  [[noreturn]] void failUnknownType(std::string_view expected) const;

  // parse_attributes.cpp
  Attr parseKeywordAttr(Type type);
  Attr parseNumberAttr(Type type);
  Attr parseSymbolRef();
  Attr parseStridedLayout();
  Type parseTrailingType(Type given);

  // parse_dense.cpp
  Attr parseDenseArray();
  Attr parseElements(Type type);

  // parse_resources.cpp
  Attr parseDenseResource(Type type);
  size_t blobNamed(StringAttr name, Location loc);
  StringAttr parseResourceName();
  void parseResourceEntries(std::string_view close,
                            FunctionRef<void(StringAttr, Location)> parseValue);
  std::string_view parseBlobDigits();
  void parseBuiltinResources();

  // parse_locations.cpp
  LocationAttr parseLocation();
  LocationAttr parseQuotedLocation();
  LocationAttr aliasedLocation(const Token& alias);

  Context& context_;
  Lexer& lexer_;
  AliasTable& aliases_;
  HashMap<std::string_view, Type> typesBySpelling_;
  std::vector<LateLocation> lateLocations_;
  HashMap<StringAttr, size_t> blobsByName_;
  unsigned depth_ = 0;
};

}  // namespace minir
