#include "transforms/deallocation/ownership_walk.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/value_flow.h"
#include "ir/interfaces/control_flow.h"

namespace minir {
namespace {

/// How many nested selects `isSureToTake` looks through.
constexpr unsigned kSelectsLookedThrough = 4;

/// Whether the op runs exactly one of its regions, once, and passes it nothing. An empty region
/// stands for running none.
bool choosesOneRegion(Operation& op) {
  if (!canCarryOwnership(op)) return false;
  const RegionBranch& branch = *op.as<RegionBranch>();
  BranchPoints entries = branch.successors(op, BranchPoint::parent());
  for (Region& region : op.regions()) {
    BranchPoint entry = region.empty() ? BranchPoint::parent() : BranchPoint::of(region);
    if (!contains(entries, entry) || !branch.entryOperands(op, entry).empty()) return false;
    if (!region.empty() && !(branch.successors(op, entry) == BranchPoints{BranchPoint::parent()}))
      return false;
  }
  return entries.size() == op.numRegions();
}

}  // namespace

bool MergeFacts::join(const MergeFacts& other) {
  Ownership before = ownership;
  size_t numLenders = lenders.size();
  if (ownership != other.ownership)
    ownership = ownership == Ownership::Unset ? other.ownership : Ownership::Sometimes;
  append(lenders, other.lenders);
  std::ranges::sort(lenders, {}, &BufferNode::number);
  lenders.erase(std::unique(lenders.begin(), lenders.end()), lenders.end());
  return ownership != before || lenders.size() != numLenders;
}

Ownership OwnershipWalk::ownershipOf(const BufferNode& node) const {
  if (node.kind == BufferNode::Kind::Merge)
    return std::max(facts_[node.number].ownership, Ownership::Never);
  if (!node.mayBeNew() || node.isLeft) return Ownership::Never;
  return !node.returned || node.returned->isAlwaysNew() ? Ownership::Always : Ownership::Sometimes;
}

/// Holds those of the values that own or borrow a buffer, and returns them.
OwnershipWalk::Nodes OwnershipWalk::define(ValueRange values, const Region* home) {
  Nodes defined;
  for (Value* value : values) {
    BufferNode* node = graph_.nodeDefinedBy(value);
    if (!node || !node->isTracked()) continue;
    plan.ownership[node->number] = ownershipOf(*node);
    // These may lend to each other, so all count as held while their lenders are worked out.
    held_[node] = {.home = home, .isHeld = true};
    defined.push_back(node);
  }
  for (BufferNode* node : defined) {
    if (plan.of(*node) == Ownership::Always) continue;
    bool isMerge = node->kind == BufferNode::Kind::Merge;
    for (BufferNode* lender : isMerge ? facts_[node->number].lenders : node->inputs)
      if (held_[lender].isHeld && lender != node) held_[node].lenders.push_back(lender);
    if (!mayOwn(node) && held_[node].lenders.empty()) held_[node] = {};
  }
  std::erase_if(defined, [&](BufferNode* node) { return !held_[node].isHeld; });
  held_.hold(defined);
  for (BufferNode* node : defined) held_[node].isLive = node->isUsed;
  return defined;
}

void OwnershipWalk::freeAt(const Nodes& released, PlannedFree place) {
  for (BufferNode* node : released) {
    place.owner = node;
    if (mayOwn(node)) plan.frees.push_back(place);
  }
}

void OwnershipWalk::walkRegion(Region& region) {
  if (region.empty()) return;
  BlockSet reached;
  for (Block* block : graph_.blocksOf(region)) {
    walkBlock(*block);
    if (!region.hasOneBlock()) reached.insert(block);
  }
  // A terminator that never runs still has to pass a flag to each merge that has one.
  for (Block& block : region.blocks())
    if (!region.hasOneBlock() && !reached.contains(&block))
      for (unsigned index = 0; index < std::max<size_t>(block.successors().size(), 1); ++index)
        plan.edges.push_back(edgeOf(*block.back(), index));
}

void OwnershipWalk::walkBlock(Block& block) {
  const Region* home = block.region();
  Nodes entered = held_.withLenders(graph_.liveIn(&block), home);
  held_.hold(entered);
  for (BufferNode* node : graph_.liveIn(&block))
    if (held_.isHeldIn(node, home)) held_[node].isLive = true;

  // Defines `values`, and ends the live ranges of `dead` and of those values that nothing uses.
  // Returns the nodes that this releases.
  auto advance = [&](ValueRange values, Span<BufferNode*> dead) {
    Nodes ending = toVector(dead);
    for (BufferNode* node : define(values, home)) {
      entered.push_back(node);
      if (!node->isUsed) ending.push_back(node);
    }
    return held_.release(ending, home);
  };
  freeAt(advance(block.arguments(), {}), {.block = &block, .before = block.front()});
  for (Operation& op : block.ops()) {
    if (&op == block.terminator()) break;
    Nodes given = walkOp(op);
    Nodes released = advance(op.results(), graph_.lastUsedBy(op));
    held_.clearMarks();
    for (BufferNode* node : given) held_.mark(node);
    std::erase_if(released, [&](BufferNode* node) { return held_.isMarked(node); });
    freeAt(released, {.block = &block, .before = op.next()});
  }

  std::erase_if(entered, [&](BufferNode* node) { return !held_[node].isHeld; });
  if (Operation* terminator = block.terminator())
    leave(*terminator, entered);
  else
    freeAt(entered, {.block = &block});
  for (BufferNode* node : entered) held_[node].isHeld = false;
}

/// Returns the nodes that the op has taken over, so that they must not be freed after it.
OwnershipWalk::Nodes OwnershipWalk::walkOp(Operation& op) {
  if (BufferNode* freed = graph_.freedBy(op)) return walkDealloc(op, freed);
  if (op.numRegions() == 0 || !op.isKnown() || op.has(Trait::IsolatedFromAbove)) return {};
  return choosesOneRegion(op) ? walkChoice(op) : walkLoop(op);
}

// A merge that borrows costs nothing at run time. So it is only given buffers from outside its op
// if it would then always own one, or if it gets buffers from inside anyway.
bool OwnershipWalk::shouldOwn(BufferNode* merge, Operation& op,
                              FunctionRef<bool(BufferNode*)> isMovable) {
  bool getsNewBuffers = false;
  bool allAreMovable = true;
  BufferGraph::walkInputs(merge, [&](BufferNode& node) {
    bool isInside = &node == merge || op.encloses(node.value);
    getsNewBuffers |= isInside && node.mayBeNew() && !node.isLeft;
    if (!isInside || !node.isTracked())
      allAreMovable = allAreMovable && plan.of(node) == Ownership::Always && isMovable(&node);
    return isInside && !getsNewBuffers;
  });
  return getsNewBuffers || allAreMovable;
}

// The owners that die in a conditional can move into each of its regions:
//
//   %r = scf.if %c { scf.yield %a } else {       the else region frees %a, and %r always owns
//     %b = memref.alloc()
//     scf.yield %b
//   }
OwnershipWalk::Nodes OwnershipWalk::walkChoice(Operation& op) {
  const Region* outer = op.parentRegion();
  Nodes moved = held_.wouldRelease(graph_.lastUsedBy(op), outer);
  held_.clearMarks();
  for (BufferNode* node : moved) held_.mark(node);
  auto takesOver = [&](Value* result) {
    BufferNode* merge = graph_.nodeDefinedBy(result);
    return merge && shouldOwn(merge, op, [&](BufferNode* node) { return held_.isMarked(node); });
  };
  if (!moved.empty() && !graph_.holdsDealloc(op) && std::ranges::none_of(op.results(), takesOver))
    moved.clear();
  // A buffer that is only read and written there is freed once, after the op.
  std::erase_if(moved, [&](BufferNode* node) {
    return !node->isFreed && !node->isInput && held_[node].borrowers == 0 &&
           held_[node].lenders.empty();
  });

  std::vector<HeldBuffers::State> before =
      mapToVector(moved, [&](BufferNode* node) { return held_[node]; });
  for (Region& region : op.regions()) {
    Block* entry = region.empty() ? nullptr : &region.front();
    for (BufferNode* node : moved) {
      held_[node].home = &region;
      held_[node].isHeld = false;
    }
    held_.withLenders(entry ? graph_.liveIn(entry) : Span<BufferNode*>(), &region);
    Nodes unneeded = moved;
    std::erase_if(unneeded, [&](BufferNode* node) { return held_.isMarked(node); });
    freeAt(unneeded,
           {.block = entry, .before = entry ? entry->front() : nullptr, .region = &region});
    walkRegion(region);
  }
  for (size_t index = 0; index < moved.size(); ++index) held_[moved[index]] = before[index];
  return moved;
}

/// For any other op with regions. An owner moves into it only as an initial value that it does not
/// use in another way.
OwnershipWalk::Nodes OwnershipWalk::walkLoop(Operation& op) {
  OwnershipEdge entry = edgeOf(op, 0);
  auto isMovable = [&](BufferNode* node) {
    return mayOwn(node) && held_.isHeldIn(node, op.parentRegion()) && held_[node].borrowers == 0 &&
           !graph_.isCapturedBy(*node, op) && contains(graph_.lastUsedBy(op), node);
  };
  Nodes moved;
  for (const OwnershipEdge::Passed& init : entry.passed)
    if (isMovable(init.node) && !contains(moved, init.node) &&
        (graph_.holdsDealloc(op) || shouldOwn(init.targets.front(), op, isMovable)))
      moved.push_back(init.node);
  handOver(entry, moved);
  if (!entry.passed.empty()) plan.edges.push_back(std::move(entry));
  // What has moved lends to nothing in the op, or after it.
  for (BufferNode* node : moved) held_[node].isHeld = false;
  for (Region& region : op.regions()) walkRegion(region);
  for (BufferNode* node : moved) held_[node].isHeld = true;
  return moved;
}

OwnershipWalk::Nodes OwnershipWalk::walkDealloc(Operation& op, BufferNode* freed) {
  Nodes ending = held_.wouldRelease(graph_.lastUsedBy(op), op.parentRegion());
  OwnershipEdge edge = {.op = &op, .passed = {{freed}}};
  bool staysHeld = handOver(edge, ending);
  // A guard may be the program's own flag. A second flag beside it would be right, but useless.
  bool hasOwnFlag = isGuardedDealloc(op) && std::ranges::any_of(ending, [&](BufferNode* node) {
                      return plan.of(*node) == Ownership::Sometimes;
                    });
  if (staysHeld || hasOwnFlag) irregularDeallocs.push_back(&op);
  plan.edges.push_back(std::move(edge));
  return ending;
}

/// Plans each edge out of a block. A held node that is not live into the successor ends there.
void OwnershipWalk::leave(Operation& terminator, const Nodes& held) {
  if (terminator.isKnown())
    for (Region& region : terminator.regions()) walkRegion(region);
  std::span<Block*> successors = terminator.successors();
  for (unsigned index = 0; index < std::max<size_t>(successors.size(), 1); ++index) {
    Nodes ending = held;
    if (!successors.empty()) {
      held_.withLenders(graph_.liveIn(successors[index]), terminator.parentRegion());
      std::erase_if(ending, [&](BufferNode* node) { return held_.isMarked(node); });
    }
    OwnershipEdge edge = edgeOf(terminator, index);
    handOver(edge, ending);
    if (!edge.passed.empty() || !edge.handovers.empty()) plan.edges.push_back(std::move(edge));
  }
}

/// The memrefs that the op passes to merges, or returns.
OwnershipEdge OwnershipWalk::edgeOf(Operation& op, unsigned successor) const {
  OwnershipEdge edge = {.op = &op, .successor = successor};
  const Branch* branch = op.as<Branch>();
  UseRange operands = branch ? branch->successorOperands(op, successor) : op.uses();
  bool returns =
      op.has(Trait::Terminator) && op.successors().empty() && op.parentOp() == &graph_.function();
  for (size_t index = 0; index < operands.size(); ++index) {
    if (!operands[index].get()->type().is<MemRefType>()) continue;
    OwnershipEdge::Passed passed = {graph_.nodeOf(operands[index].get())};
    for (Value* target : branch ? std::vector{op.successors()[successor]->argument(index)}
                                : flowTargets(operands[index]))
      if (BufferNode* node = graph_.nodeDefinedBy(target); node && node->isTracked())
        passed.targets.push_back(node);
    if (returns || !passed.targets.empty()) edge.passed.push_back(std::move(passed));
  }
  return edge;
}

/// Whether the node is one of `taken`, or selects between such nodes.
bool OwnershipWalk::isSureToTake(const BufferNode* node, const ValueSet& taken,
                                 unsigned depth) const {
  if (taken.contains(node->value)) return true;
  return node->kind == BufferNode::Kind::Select && depth < kSelectsLookedThrough &&
         isSureToTake(node->inputs[0], taken, depth + 1) &&
         isSureToTake(node->inputs[1], taken, depth + 1);
}

/// Decides who takes the buffers of the nodes that end at the edge, and tells the merges there.
/// Returns whether a memref that is passed may have the buffer of a node that does not end.
bool OwnershipWalk::handOver(OwnershipEdge& edge, const Nodes& ending) {
  // The passed memrefs that may have the buffer of each node that ends.
  ValueMap<SmallVector<unsigned, 2>> holders;
  for (BufferNode* node : ending) holders.insert(node->value);
  std::vector<MergeFacts> brought(edge.passed.size(), {Ownership::Never});
  for (unsigned index = 0; index < edge.passed.size(); ++index) {
    held_.clearMarks();
    for (Nodes pending = {edge.passed[index].node}; !pending.empty();) {
      BufferNode* node = pending.back();
      pending.pop_back();
      if (!held_[node].isHeld || !held_.mark(node)) continue;
      if (SmallVector<unsigned, 2>* list = holders.find(node->value)) {
        list->push_back(index);
        append(pending, held_[node].lenders);
      } else {
        brought[index].lenders.push_back(node);
      }
    }
  }
  bool staysHeld =
      std::ranges::any_of(brought, [](const MergeFacts& facts) { return !facts.lenders.empty(); });

  // For each passed memref: the owners whose buffers it takes if it has them, and the positions of
  // the passed memrefs that it borrows from after the edge.
  std::vector<ValueSet> surelyTaken(edge.passed.size());
  std::vector<SmallVector<unsigned, 2>> lendingPositions(edge.passed.size());
  for (BufferNode* owner : ending) {
    if (!mayOwn(owner)) continue;
    const SmallVector<unsigned, 2>& all = holders[owner->value];
    auto isOwner = [&](unsigned index) { return edge.passed[index].node == owner; };
    const unsigned* certain = std::ranges::find_if(all, isOwner);
    SmallVector<unsigned, 2> takers;
    for (unsigned index : all) {
      auto isSame = [&](unsigned taker) {
        return edge.passed[taker].node == edge.passed[index].node;
      };
      if ((certain == all.end() || isOwner(index)) && std::ranges::none_of(takers, isSame))
        takers.push_back(index);
    }
    for (unsigned taker : takers) {
      brought[taker].ownership = Ownership::Sometimes;
      // Whoever else has the buffer borrows it from the one that takes it.
      for (unsigned other : all)
        if (other > taker || (other < taker && certain != all.end()))
          lendingPositions[other].push_back(taker);
    }
    if (!takers.empty() && plan.of(*owner) == Ownership::Always)
      surelyTaken[takers.front()].insert(owner->value);
    edge.handovers.push_back({owner, std::move(takers), certain != all.end()});
  }

  // The merges hear of it. One that has been walked already needs another pass if it learns more.
  for (unsigned index = 0; index < edge.passed.size(); ++index) {
    const OwnershipEdge::Passed& passed = edge.passed[index];
    if (isSureToTake(passed.node, surelyTaken[index], 0))
      brought[index].ownership = Ownership::Always;
    for (size_t list = 0; list < passed.targets.size(); ++list) {
      MergeFacts facts = brought[index];
      for (unsigned lender : lendingPositions[index])
        facts.lenders.push_back(edge.passed[lender].targets[list]);
      uint32_t target = passed.targets[list]->number;
      bool isBackEdge = plan.ownership[target] != Ownership::Unset;
      if (!facts_[target].join(facts) || !isBackEdge) continue;
      carried_[target].join(facts);
      isStable = false;
    }
  }
  return staysHeld;
}

}  // namespace minir
