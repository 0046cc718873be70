#include "ir/symbol_uses.h"

#include "ir/symbol_table.h"

namespace minir {

void SymbolUses::add(const Operation& op, Attr except) {
  for (Attr property : op.properties())
    if (property != except) search(property);
  search(op.attrs());
}

void SymbolUses::search(Attr attr) {
  auto reference = attr.as<SymbolRefAttr>();
  bool mayHoldOne = reference || (attr && !attr.attrParts().empty());
  if (!mayHoldOne || !searched_.insert(attr.node()).second) return;
  if (reference) {
    Span<Attr> nested = reference.nested();
    lastNames_.insert(nested.empty() ? reference.root() : nested.back().as<StringAttr>().value());
    references_.push_back(reference);
  }
  for (Attr part : attr.attrParts()) search(part);
}

bool SymbolUses::mayName(const Operation& symbol) const {
  StringAttr name = references_.empty() ? StringAttr() : symbolName(symbol);
  return name && lastNames_.contains(name.value());
}

}  // namespace minir
