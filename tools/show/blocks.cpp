// `minir show dominance` and `minir show liveness`: the two topics that go block by block.
#include "analysis/control_flow/block_cycles.h"
#include "analysis/liveness.h"
#include "ir/dominance.h"
#include "ir/walk.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

/// Those that have a body, outer before inner.
std::vector<Region*> regionsUnder(Operation& function) {
  std::vector<Region*> regions;
  walk(function, [&](Operation& op) {
    for (Region& region : op.regions())
      if (!region.empty()) regions.push_back(&region);
  });
  return regions;
}

std::string regionTitle(const Region& region) {
  Operation& op = *region.parentOp();
  std::string part = op.numRegions() > 1 ? fmt::format("region {}", region.index()) : "body";
  return fmt::format("{}  {} of {}", lineOf(op), part, labelOf(op));
}

std::string describeDominators(const Region& region) {
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  BlockCycles cycles;
  auto nameOf = [](const Block* block) { return block ? labelOf(*block) : "-"; };
  Table table;
  table.addRow({"block", "branches to", "immediate dominator", "immediate post-dominator", ""});
  for (Block& block : region.blocks()) {
    std::string remark = cycles.isOnCycle(&block) ? "on a cycle" : "";
    if (!dominance.isReachable(&block)) remark = "unreachable";
    table.addRow(
        {labelOf(block),
         block.successors().empty() ? "-" : joined(mapToVector(block.successors(), nameOf)),
         nameOf(dominance.immediateDominator(&block)),
         nameOf(postDominance.immediateDominator(&block)), remark});
  }
  return fmt::format("  {}\n{}", regionTitle(region), table.render(4));
}

/// The values that `op` is the last to use: its operands, and those that its regions capture.
std::vector<Value*> valuesEndingAt(Operation& op, Liveness& liveness) {
  std::vector<Value*> values;
  ValueSet seen;
  auto consider = [&](Use& use) {
    if (seen.insert(use.get()) && liveness.isDeadAfter(use.get(), op)) values.push_back(use.get());
  };
  for (Use& use : op.uses()) consider(use);
  forEachCapture(op, consider);
  return values;
}

std::string describeLiveValues(const Block& block, const LiveSets& sets, Liveness& liveness) {
  Table table;
  table.addRow({"live in", sets.in.empty() ? "-" : labelsOf(sets.in)});
  for (Operation& op : block.ops())
    if (std::vector<Value*> ending = valuesEndingAt(op, liveness); !ending.empty())
      table.addRow({lineOf(op), "last use of " + labelsOf(ending)});
  if (block.region()->hasOneBlock()) return table.render(4);
  table.addRow({"live out", sets.out.empty() ? "-" : labelsOf(sets.out)});
  return fmt::format("    {}\n{}", labelOf(block), table.render(6));
}

}  // namespace

std::string describeDominance(Operation& function, ModuleFacts&) {
  std::string text;
  for (Region* region : regionsUnder(function))
    if (!region->hasOneBlock()) text += describeDominators(*region);
  return text;
}

/// The tree, with the branches dotted. A nested region hangs below the block of its op.
void drawDominance(Operation& function, ModuleFacts&, DotGraph& graph) {
  DominanceInfo dominance;
  graph.beginGroup(titleOf(function));
  for (Region* region : regionsUnder(function)) {
    if (Operation* op = region->parentOp(); op != &function)
      graph.edge(dotId(*op->block()), dotId(region->front()), regionTitle(*region));
    for (Block& block : region->blocks()) {
      graph.node(dotId(block), labelOf(block));
      if (Block* dominator = dominance.immediateDominator(&block))
        graph.edge(dotId(*dominator), dotId(block));
      for (Block* successor : block.successors())
        graph.edge(dotId(block), dotId(*successor), {}, "style=dotted, constraint=false");
    }
  }
  graph.endGroup();
}

std::string describeLiveness(Operation& function, ModuleFacts&) {
  Liveness liveness;
  BlockMap<LiveSets> sets = liveness.liveSets(function);
  std::string text;
  for (Region* region : regionsUnder(function)) {
    text += fmt::format("  {}\n", regionTitle(*region));
    for (Block& block : region->blocks()) text += describeLiveValues(block, sets[&block], liveness);
  }
  return text;
}

}  // namespace minir
