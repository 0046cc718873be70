#include "transforms/calls/symbol_dce.h"

#include <algorithm>
#include <string_view>

#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// An unknown op may have effects, even if it looks like a symbol.
bool isDiscardable(const Operation& op) {
  return op.isKnown() && symbolName(op) && !isPublicSymbol(op) && !op.hasUses();
}

template <class Visit>
void forEachChild(Operation& table, Visit visit) {
  for (Region& region : table.regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) visit(op);
}

class SymbolMarker {
 public:
  void markFrom(Operation& root, FunctionRef<void(Operation&)> visit) {
    root_ = &root;
    mark(&root);
    // The list grows while it is read.
    for (size_t next = 0; next < marked_.size(); ++next) {
      Operation& symbol = *marked_[next];
      if (visit && !symbol.has(Trait::SymbolTable)) visit(symbol);
      walk(symbol, [&](Operation& op) {
        markNamedBy(op);
        if (!op.has(Trait::SymbolTable)) return WalkAction::Continue;
        tables_.push_back(&op);
        forEachChild(op, [&](Operation& child) {
          if (!isDiscardable(child)) mark(&child);
        });
        return WalkAction::Skip;
      });
    }
  }

  std::vector<Operation*> unmarked() const {
    std::vector<Operation*> dead;
    for (Operation* table : tables_)
      forEachChild(*table, [&](Operation& op) {
        if (!live_.contains(&op)) dead.push_back(&op);
      });
    return dead;
  }

 private:
  void mark(Operation* op) {
    if (op && root_->contains(op) && live_.insert(op)) marked_.push_back(op);
  }

  void markNamedBy(Operation& op) {
    // The attributes of a table itself may mean a symbol in it, or one beside it.
    for (Operation* table : {op.enclosing(Trait::SymbolTable), &op}) {
      if (!table || !table->has(Trait::SymbolTable)) continue;
      for (Attr property : op.properties()) search(property, *table);
      search(op.attrs(), *table);
      for (Value* result : op.results()) search(result->type(), *table);
    }
  }

  void search(Interned node, Operation& table) {
    if (!node || !searched_[&table].insert(node).second) return;
    if (auto reference = node.as<SymbolRefAttr>()) {
      Operation* symbol = symbols_.tableOf(table).lookup(reference.root());
      mark(symbol);
      for (Attr nested : reference.nested()) {
        if (!symbol || !symbol->has(Trait::SymbolTable)) break;
        symbol = symbols_.tableOf(*symbol).lookup(nested.textPart());
        mark(symbol);
      }
    }
    if (node.kind() == NodeKind::DialectAttr || node.kind() == NodeKind::DialectType)
      searchText(node.textPart(), table);
    for (Attr part : node.attrParts()) search(part, table);
    for (Type part : node.typeParts()) search(part, table);
  }

  /// Another dialect's attribute is only text to minir, but may name a symbol:
  /// `#dsp.filter<@taps>`.
  void searchText(std::string_view text, Operation& table) {
    for (size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
      std::string_view name = text.substr(at + 1);
      name = name.starts_with('"')
                 ? name.substr(1, name.find('"', 1) - 1)
                 : name.substr(
                       0, std::ranges::find_if_not(name, Name::isNameCharacter) - name.begin());
      mark(symbols_.tableOf(table).lookup(name));
    }
  }

  Operation* root_ = nullptr;
  SymbolTables symbols_;
  OpSet live_;
  std::vector<Operation*> marked_;
  std::vector<Operation*> tables_;
  OpMap<HashMap<Interned, bool>> searched_;  // By table.
};

}  // namespace

std::vector<Operation*> findDeadSymbols(Operation& root, FunctionRef<void(Operation&)> visit) {
  SymbolMarker marker;
  marker.markFrom(root, visit);
  return marker.unmarked();
}

int64_t eraseDeadSymbols(Operation& root) {
  std::vector<Operation*> dead = findDeadSymbols(root);
  for (Operation* symbol : dead) symbol->erase();
  return std::ssize(dead);
}

}  // namespace minir
