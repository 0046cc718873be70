#include "tools/render/labels.h"

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/interfaces/loop_like.h"
#include "ir/symbol_table.h"

namespace minir {

std::string titleOf(const Operation& op) {
  StringAttr name = symbolName(op);
  return name ? SymbolRefAttr::get(op.context(), name.value()).str() : std::string(op.name());
}

std::string lineOf(const Operation& op) {
  unsigned line = op.context().sources().line(op.loc());
  return line > 0 ? fmt::format("line {}", line) : "";
}

std::string labelOf(Operation& op) {
  if (const LoopLike* loop = op.as<LoopLike>(); loop && !loop->inductionVariables(op).empty())
    return fmt::format("{} {}", op.name(), labelsOf(loop->inductionVariables(op)));
  if (op.numResults() == 0 || !op.result()->name()) return titleOf(op);
  return fmt::format("%{} = {}", op.result()->name().text(), op.name());
}

std::string labelOf(const Block& block) {
  if (block.name()) return fmt::format("^{}", block.name().text());
  return block.isEntry() ? "entry" : fmt::format("block {}", block.id());
}

void forEachLoopWithLabel(Operation& op, FunctionRef<void(Operation&, const std::string&)> visit,
                          unsigned depth) {
  if (op.is<LoopLike>()) visit(op, std::string(2 * depth++, ' ') + labelOf(op));
  for (Region& region : op.regions())
    for (Block& block : region.blocks())
      for (Operation& nested : block.ops()) forEachLoopWithLabel(nested, visit, depth);
}

std::string labelsOf(ValueRange values) {
  return joined(mapToVector(values, [](Value* value) { return value->label(); }));
}

}  // namespace minir
