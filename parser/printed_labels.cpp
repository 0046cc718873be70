#include "parser/printed_labels.h"

#include <string_view>
#include <utility>

#include "ir/containers/hash_map.h"
#include "ir/literals.h"

namespace minir {

PrintedLabels::PrintedLabels(const Region& region, bool renumber) {
  HashMap<std::string_view, bool> keptNames;
  for (Block& block : region.blocks()) {
    Entry& entry = entries_[&block];
    if (!renumber && block.name() && keptNames.insert(block.name().text()).second)
      entry.name = block.name().text();
    for (Block* successor : block.successors())
      if (successor) entries_[successor].predecessors.push_back(&block);
  }
  unsigned nextNumber = 0;
  for (Block& block : region.blocks()) {
    std::string& name = entries_[&block].name;
    if (!name.empty()) continue;
    do {
      name = "bb";
      appendDecimal(name, nextNumber++);
    } while (keptNames.contains(name));
  }
}

void PrintedLabels::appendLabel(std::string& out, const Block* block) const {
  const Entry* entry = block ? entries_.find(block) : nullptr;
  out += '^';
  out += entry && !entry->name.empty() ? std::string_view(entry->name) : "<elsewhere>";
}

void PrintedLabels::appendPredecessors(std::string& out, const Block& block) const {
  const std::vector<const Block*>& predecessors = entries_.find(&block)->predecessors;
  if (predecessors.empty()) {
    if (!block.isEntry()) out += "  // no predecessors";
    return;
  }
  out += "  // ";
  if (predecessors.size() > 1) appendDecimal(out, predecessors.size());
  std::string_view separator = predecessors.size() > 1 ? " preds: " : "pred: ";
  for (const Block* predecessor : predecessors) {
    out += std::exchange(separator, ", ");
    appendLabel(out, predecessor);
  }
}

}  // namespace minir
