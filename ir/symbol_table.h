// Symbols: ops such as functions and globals, which are referred to by name and not as values.
// A symbol has a `sym_name` and sits directly in an op with the trait `SymbolTable`.
#pragma once

#include <string>
#include <string_view>

#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// Null for an op that is not a symbol.
StringAttr symbolName(const Operation& op);
/// Whether code outside the module can refer to it.
bool isPublicSymbol(const Operation& symbol);

/// The symbols of one op, as they were when the table was made, and those inserted through it.
class SymbolTable {
 public:
  explicit SymbolTable(Operation& owner);

  Operation* lookup(std::string_view name) const;
  /// `wanted`, with a number added if a symbol has that name.
  std::string unusedName(std::string_view wanted);
  /// Records a symbol that has been put into the owner.
  void insert(Operation& symbol);

 private:
  HashMap<std::string_view, Operation*> symbols_;
  unsigned nextSuffix_ = 0;
};

/// Makes each table when it is first needed.
class SymbolTables {
 public:
  SymbolTable& tableOf(Operation& owner);
  /// What `reference` means in the nearest table around `user`; or null.
  Operation* lookup(const Operation& user, SymbolRefAttr reference);

 private:
  OpMap<std::unique_ptr<SymbolTable>> tables_;
};

}  // namespace minir
