// The symbols that some ops refer to, anywhere in their properties and attributes.
#pragma once

#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/operation.h"

namespace minir {

class SymbolUses {
 public:
  /// Adds the references of the op itself, but for a property that equals `except`.
  void add(const Operation& op, Attr except = {});

  /// Each once, in the order found.
  const std::vector<SymbolRefAttr>& references() const { return references_; }
  /// Whether one of them ends in the name of `symbol`, whatever table it is looked up in.
  bool mayName(const Operation& symbol) const;

 private:
  void search(Attr attr);

  HashMap<const Node*, bool> searched_;
  HashMap<std::string_view, bool> lastNames_;
  std::vector<SymbolRefAttr> references_;
};

}  // namespace minir
