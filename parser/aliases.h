// Aliases, and the text of other dialects' types and attributes, which begin with the same sigils.
//
//   #order = affine_map<(i, j) -> (j, i)>       An alias has no `.`, and no `<` right after it.
//   #mesh.layout<#order>                        Kept as `mesh.layout<affine_map<(d0, d1) -> ...>>`
//
// Sixty aliases that each use the last one twice stand for more text than any disk holds. Reading
// them is quick, but printing them is not, so the table tracks how long each is when written out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "parser/lexer.h"
#include "parser/parser.h"

namespace minir {

class AliasTable {
 public:
  AliasTable(Lexer& lexer, size_t textSize);

  /// `#name = ...` or `!name = ...`
  void parseDefinition(FunctionRef<Interned()> parseValue);
  /// For a next token that begins with `#` or `!`: whether it is an alias.
  bool atAlias() const;
  bool isDefined(std::string_view name) const { return entries_.contains(name); }
  /// What an alias stands for. Throws `Error` if it is not defined.
  Interned use(const Token& alias);
  /// Consumes `#dialect.name<...>` or `!dialect.name<...>`. Returns its text without the sigil, and
  /// with the aliases in it written out.
  std::string takeDialectSpelling();

  /// In the order of the source.
  const std::vector<SourceAlias>& definitions() const { return definitions_; }

 private:
  struct Entry {
    Interned value;
    int64_t expandedSize = 0;
    Location loc;
  };

  const char* copyBody(const char* open, std::string& spelling);
  const char* copyName(const char* sigil, std::string& spelling);
  void checkExpansion(int64_t size, Location loc) const;

  Lexer& lexer_;
  HashMap<std::string_view, Entry> entries_;
  std::vector<SourceAlias> definitions_;
  int64_t expansionLimit_;
  int64_t usedInDefinition_ = 0;  // The expanded size of the aliases in the current definition.
  int64_t copiedIntoBodies_ = 0;
};

}  // namespace minir
