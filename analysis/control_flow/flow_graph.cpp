#include "analysis/control_flow/flow_graph.h"

#include "analysis/control_flow/region_graph.h"
#include "ir/constants.h"
#include "ir/dialects/cf.h"

namespace minir {

Value* FlowEdge::sourceOf(const Value* value) const {
  if (inputs.empty() || inputs.size() != operands.size()) return nullptr;
  size_t position = size_t{value->index()} - inputs.front()->index();
  return position < inputs.size() ? operands[position] : nullptr;
}

bool FlowEdge::isFeasible() const {
  if (successor) return chosenSuccessor(*op).value_or(*successor) == successor;
  const RegionBranch* branch = op->as<RegionBranch>();
  return !branch || contains(branch->feasibleSuccessors(*op, fromRegion), toRegion);
}

std::optional<unsigned> chosenSuccessor(Operation& branch) {
  auto choice = branch.as<SwitchOp>();
  if (!choice && !branch.is<CondBranchOp>()) return std::nullopt;
  auto known = constantValue(branch.operand(0)).as<IntegerAttr>();
  if (!known) return std::nullopt;
  if (!choice) return known.value() != 0 ? 0 : 1;
  for (unsigned index = 0; index < choice.numCases(); ++index)
    if (choice.caseValue(index) == known) return index + 1;
  return 0;
}

const Stretch& FlowGraph::startOf(const Block& block) {
  if (!starts_.contains(&block)) {
    const Region* outermost = block.region();
    while (outermost->parentOp()->block() && enters(*outermost->parentOp()))
      outermost = outermost->parentRegion();
    addRegion(*outermost);
  }
  return *starts_[&block];
}

const Stretch& FlowGraph::stretchOf(const Operation& op) {
  const Stretch& start = startOf(*op.block());
  return entersRegions_ ? *stretchOfOp_[&op] : start;
}

bool FlowGraph::enters(const Operation& op) const {
  return entersRegions_ && op.numRegions() > 0 && !op.has(Trait::IsolatedFromAbove);
}

Stretch& FlowGraph::addStretch(Block& block) {
  stretches_.push_back({.number = static_cast<uint32_t>(stretches_.size()), .block = &block});
  return stretches_.back();
}

void FlowGraph::addEdge(Stretch& from, Stretch& to, FlowEdge edge) {
  edge.from = &from;
  edge.to = &to;
  from.out.push_back(&edges_.emplace_back(edge));
  to.in.push_back(&edges_.back());
}

std::vector<Stretch*> FlowGraph::addRegion(const Region& region) {
  std::vector<Stretch*> ends;
  for (Block& block : region.blocks()) {
    Stretch* stretch = starts_[&block] = &addStretch(block);
    for (Operation& op : block.ops()) {
      if (!stretch->first) stretch->first = &op;
      stretch->last = &op;
      if (entersRegions_) stretchOfOp_[&op] = stretch;
      if (enters(op)) stretch = &addRegionsOf(op, *stretch);
    }
    ends.push_back(stretch);
  }
  for (Stretch* end : ends) addBranches(*end);
  std::erase_if(ends, [](const Stretch* end) { return !end->block->successors().empty(); });
  return ends;
}

void FlowGraph::addBranches(Stretch& from) {
  for (unsigned index = 0; index < from.block->successors().size(); ++index) {
    Operation& op = *from.block->back();
    Block* target = op.successors()[index];
    const Branch* branch = op.as<Branch>();
    addEdge(from, *starts_[target],
            {.op = &op,
             .successor = index,
             .defined = target->arguments(),
             .inputs = target->arguments(),
             .operands = branch ? branch->successorOperands(op, index) : UseRange()});
  }
}

/// Returns the stretch that follows the op.
Stretch& FlowGraph::addRegionsOf(Operation& op, Stretch& before) {
  const RegionBranch* branch = op.as<RegionBranch>();
  // The regions of any other op may run in any order. All their edges meet in one empty stretch.
  Stretch& start = branch ? before : addStretch(*op.block());
  if (!branch) addEdge(before, start, {.op = &op});
  auto exits = mapToVector(op.regions(), [&](const Region& region) { return addRegion(region); });
  Stretch& after = addStretch(*op.block());

  auto connect = [&](Stretch& from, BranchPoint fromRegion) {
    Operation* exit = fromRegion.isParent() ? nullptr : from.block->terminator();
    for (BranchPoint to : regionSuccessors(op, fromRegion)) {
      if (!to.isParent() && to.region->empty()) continue;
      FlowEdge edge{.op = &op, .fromRegion = fromRegion, .toRegion = to};
      edge.defined = to.isParent() ? op.results() : to.region->arguments();
      if (branch) edge.inputs = branch->inputs(op, to);
      if (branch && fromRegion.isParent()) edge.operands = branch->entryOperands(op, to);
      if (branch && exit && exit->isKnown()) edge.operands = branch->exitOperands(*exit, to);
      addEdge(from, to.isParent() ? after : *starts_[&to.region->front()], edge);
    }
  };
  connect(start, BranchPoint::parent());
  for (Region& region : op.regions()) {
    for (Stretch* exit : exits[region.index()]) {
      if (branch)
        connect(*exit, BranchPoint::of(region));
      else
        addEdge(*exit, start, {.op = &op, .fromRegion = BranchPoint::of(region)});
    }
  }
  return after;
}

}  // namespace minir
