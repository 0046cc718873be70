// The aliases of one printed text: `#map = affine_map<...>` above it, and `#map` within.
//
// By default they are those of the source that are still in use. With `renumber` they are
// mlir-opt's: every map, set, location and long tuple, numbered in the order of their first
// mention.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/context.h"
#include "ir/op_printer.h"
#include "ir/operation.h"
#include "parser/printed_resources.h"
#include "parser/printer.h"

namespace minir {

/// The `loc(...)` that was written for `loc`, or else its file, line and column.
LocationAttr locationAttrOf(Context& context, Location loc);

/// False for a terminator that says nothing, in a region whose syntax implies it.
inline bool isWritten(const Operation& op, RegionStyle style) {
  bool holdsOps = op.numRegions() > 1 ||
                  (op.numRegions() == 1 && !op.region().empty() && !op.region().front().empty());
  return style.terminators || op.next() || !op.has(Trait::Terminator) || !op.block()->isEntry() ||
         op.numOperands() > 0 || op.attrs() || holdsOps || !op.successors().empty();
}

class PrintedAliases final : public AliasNames {
 public:
  struct Alias {
    Interned value;
    std::string name;
    bool comesLast = false;  ///< Only ops' locations use it, so it may be defined below the text.
  };

  PrintedAliases(Operation& root, const PrintOptions& options);

  /// Appends the definitions that go above the text, and from then on answers `aliasOf`.
  void defineFirst(std::string& out);
  /// Appends those that go below it.
  void defineLast(std::string& out);
  std::string_view aliasOf(const Node* node) override;
  bool showsElements(const Node* node) override { return resources_.shows(ElementsAttr(node)); }
  const PrintedResources& resources() const { return resources_; }

 private:
  void define(std::string& out, const Alias& alias);

  PrintedResources resources_;
  std::vector<Alias> aliases_;
  HashMap<const Node*, std::string_view> names_;
};

}  // namespace minir
