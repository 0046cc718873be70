#include "ir/symbol_table.h"

#include "ir/diagnostic.h"

namespace minir {

StringAttr symbolName(const Operation& op) { return op.attr("sym_name").as<StringAttr>(); }

bool isPublicSymbol(const Operation& symbol) {
  auto visibility = symbol.attr("sym_visibility").as<StringAttr>();
  return !visibility || visibility.value() != "private";
}

SymbolTable::SymbolTable(Operation& owner) {
  for (Region& region : owner.regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) insert(op);
}

Operation* SymbolTable::lookup(std::string_view name) const {
  Operation* const* symbol = symbols_.find(name);
  return symbol ? *symbol : nullptr;
}

std::string SymbolTable::unusedName(std::string_view wanted) {
  std::string name(wanted);
  while (lookup(name)) name = fmt::format("{}_{}", wanted, nextSuffix_++);
  return name;
}

void SymbolTable::insert(Operation& symbol) {
  if (StringAttr name = symbolName(symbol)) symbols_.insert(name.value(), &symbol);
}

SymbolTable& SymbolTables::tableOf(Operation& owner) {
  std::unique_ptr<SymbolTable>& table = tables_[&owner];
  if (!table) table = std::make_unique<SymbolTable>(owner);
  return *table;
}

Operation* SymbolTables::lookup(const Operation& user, SymbolRefAttr reference) {
  // An unknown op may be a symbol table too, so each one on the way out is asked.
  Operation* symbol = nullptr;
  for (Operation* owner = user.parentOp(); owner && !symbol; owner = owner->parentOp()) {
    if (owner->isKnown() && !owner->has(Trait::SymbolTable)) continue;
    symbol = tableOf(*owner).lookup(reference.root());
    if (owner->isKnown()) break;
  }
  for (Attr name : reference.nested())
    if (symbol) symbol = tableOf(*symbol).lookup(name.as<StringAttr>().value());
  return symbol;
}

}  // namespace minir
