// The rules that modules and functions share.
#pragma once

#include <string_view>

#include "ir/verifier.h"

namespace minir {

/// A symbol has a known visibility, and sits in an op that can be a symbol table.
inline void verifySymbol(const Operation& symbol, OpVerifier& check) {
  if (auto visibility = symbol.attr("sym_visibility").as<StringAttr>()) {
    std::string_view word = visibility.value();
    check.that(word == "public" || word == "private" || word == "nested",
               "has the visibility {}, which is not \"public\", \"private\" or \"nested\"",
               visibility);
  }
  Operation* parent = symbol.parentOp();
  if (parent && parent->isKnown() && !parent->has(Trait::SymbolTable))
    check.fail("defines a symbol, so it belongs in a module and not in `{}`", parent->name());
}

/// Each attribute is named `dialect.name`.
inline void verifyDialectPrefixes(DictionaryAttr attrs, OpVerifier& check) {
  for (size_t i = 0; i < attrs.size(); ++i) {
    std::string_view name = attrs.entry(i).name.value();
    check.that(name.find('.') != std::string_view::npos,
               "has the attribute `{0}` where a dialect's name is needed, as in `my.{0}`", name);
  }
}

}  // namespace minir
