#include "analysis/control_flow/value_flow.h"

#include "ir/interfaces/control_flow.h"

namespace minir {
namespace {

/// An edge passes its n-th operand to its n-th input. Adds the input for `operand`, if this edge
/// passes that operand at all.
void addFlowTarget(Use& operand, UseRange operands, ValueRange inputs,
                   std::vector<Value*>& targets) {
  if (operands.empty() || operands.size() != inputs.size()) return;
  size_t position = size_t{operand.index()} - operands.front().index();
  if (position < inputs.size()) targets.push_back(inputs[position]);
}

/// The reverse: adds the operand that this edge passes to the input at `position`.
void addFlowSource(UseRange operands, size_t position, Inflow& inflow) {
  if (position < operands.size())
    inflow.operands.push_back(&operands[position]);
  else
    inflow.isComplete = false;
}

}  // namespace

std::vector<Value*> flowTargets(Use& operand) {
  Operation& op = *operand.owner();
  std::vector<Value*> targets;
  // Three kinds of op pass values on: a branch, a region op as it starts, and a region's
  // terminator.
  if (const Branch* branch = op.as<Branch>()) {
    for (unsigned i = 0; i < op.successors().size(); ++i)
      addFlowTarget(operand, branch->successorOperands(op, i), op.successors()[i]->arguments(),
                    targets);
  } else if (const RegionBranch* own = op.as<RegionBranch>()) {
    for (BranchPoint to : own->successors(op, BranchPoint::parent()))
      addFlowTarget(operand, own->entryOperands(op, to), own->inputs(op, to), targets);
  } else if (op.has(Trait::Terminator) && op.successors().empty()) {
    Operation& parent = *op.parentOp();
    if (const RegionBranch* outer = parent.as<RegionBranch>())
      for (BranchPoint to : outer->successors(parent, BranchPoint::of(*op.parentRegion())))
        addFlowTarget(operand, outer->exitOperands(op, to), outer->inputs(parent, to), targets);
  }
  return targets;
}

std::vector<Operation*> exitsOf(const Region& region) {
  std::vector<Operation*> exits;
  for (Block& block : region.blocks())
    if (Operation* last = block.terminator(); last && last->successors().empty())
      exits.push_back(last);
  return exits;
}

Inflow ValueFlow::sources(Value* value) {
  if (Operation* definer = value->definingOp()) return regionSources(value, *definer, nullptr);
  Block* block = value->parentBlock();
  if (!block->isEntry()) return branchSources(value);
  return regionSources(value, *block->parentOp(), block->region());
}

Span<Block*> ValueFlow::predecessorsOf(const Block* block) {
  if (block->isEntry()) return {};
  if (!predecessors_.contains(block)) {
    for (Block& sibling : block->region()->blocks()) predecessors_[&sibling].clear();
    for (Block& from : block->region()->blocks())
      for (Block* to : from.successors())
        if (auto& known = predecessors_[to]; known.empty() || known.back() != &from)
          known.push_back(&from);
  }
  return predecessors_[block];
}

Inflow ValueFlow::branchSources(Value* argument) {
  Inflow inflow{.isComplete = true};
  for (Block* predecessor : predecessorsOf(argument->parentBlock())) {
    Operation& op = *predecessor->back();
    const Branch* branch = op.as<Branch>();
    for (unsigned i = 0; i < op.successors().size(); ++i)
      if (op.successors()[i] == argument->parentBlock())
        addFlowSource(branch ? branch->successorOperands(op, i) : UseRange(), argument->index(),
                      inflow);
  }
  return inflow;
}

Inflow ValueFlow::regionSources(Value* value, Operation& op, Region* region) {
  const RegionBranch* branch = op.as<RegionBranch>();
  if (!branch) return {};
  BranchPoint to{region};
  ValueRange inputs = branch->inputs(op, to);
  if (inputs.empty()) return {};
  size_t position = size_t{value->index()} - inputs.front()->index();
  if (position >= inputs.size()) return {};

  // Each edge into `to` is a source: the one from the op's entry, and those from its regions' ends.
  Inflow inflow{.isComplete = true};
  if (contains(branch->successors(op, BranchPoint::parent()), to))
    addFlowSource(branch->entryOperands(op, to), position, inflow);
  for (Region& from : op.regions()) {
    if (from.empty() || !contains(branch->successors(op, BranchPoint::of(from)), to)) continue;
    for (Operation* exit : cachedExitsOf(from))
      addFlowSource(exit->isKnown() ? branch->exitOperands(*exit, to) : UseRange(), position,
                    inflow);
  }
  return inflow;
}

std::vector<Operation*> ValueFlow::cachedExitsOf(const Region& region) {
  if (region.hasOneBlock()) return exitsOf(region);
  auto [blocks, isNew] = exitBlocks_.insert(&region.front());
  if (isNew) *blocks = mapToVector(exitsOf(region), [](Operation* exit) { return exit->block(); });
  return mapToVector(*blocks, [](Block* block) { return block->back(); });
}

}  // namespace minir
