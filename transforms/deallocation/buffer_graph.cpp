#include "transforms/deallocation/buffer_graph.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/memory_model.h"
#include "analysis/memory/transfers.h"
#include "ir/constants.h"
#include "ir/dialects/memref_views.h"
#include "ir/dominance.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"
#include "transforms/deallocation/base_buffers.h"

namespace minir {
namespace {

bool isMemRefValue(const Value* value) { return value->type().is<MemRefType>(); }

uint64_t nodeKeyIn(uint32_t id, const BufferNode& node) { return uint64_t{id} << 32 | node.number; }

/// An address that is only compared leads nobody to the buffer.
bool onlyComparesAddress(Operation& op) {
  if (!op.is<ExtractAlignedPointerOp>()) return false;
  for (Use& use : op.result()->uses())
    if (opcodeOf(use.owner()) != Opcode::CmpI) return false;
  return true;
}

/// Whether a result may be a view of an operand, although the op does not say so.
bool mayGiveHiddenView(Operation& op) {
  auto mayBeView = [](Value* result) {
    return isMemRefValue(result) || result->type().is<TensorType>();
  };
  return std::ranges::any_of(op.results(), mayBeView) && !op.is<Allocation>() &&
         !op.is<IndexedAccess>() && !op.is<AffineAccess>();
}

}  // namespace

class BufferGraph::Construction {
 public:
  Construction(BufferGraph& graph, SummaryOfCall summaryOf, MemoryModel& memory)
      : graph_(graph), summaryOf_(summaryOf), memory_(memory) {}

  void run() {
    addRegion(graph_.function_.region());
    addNodes();
    for (Operation* op : ops_)
      for (Use& use : op->uses())
        if (BufferNode* node = graph_.nodeOf(use.get())) addOperand(use, *node);
    for (Use* use : escapes_)
      if (BufferNode* node = graph_.nodeOf(use->get())) handedOn_.insert(node->value);
    for (Operation* op : ops_)
      if (startsTransfer(*op)) extendToWait(*op);
    for (Use* use : escapes_)
      if (BufferNode* node = graph_.nodeOf(use->get()))
        walkInputs(node, [&](BufferNode& each) { return !each.escape && (each.escape = use); });
    for (Region* region : regions_) graph_.computeLiveness(*region);
  }

 private:
  /// Where a memref comes from. With `isAlwaysASource`, it has no buffer but that of a source.
  struct Origin {
    BufferNode::Kind kind = BufferNode::Kind::Foreign;
    SmallVector<Value*, 2> sources;
    bool isAlwaysASource = false;
  };

  void addRegion(Region& region) {
    regions_.push_back(&region);
    for (Block* block : graph_.orders_[&region.front()] = reversePostOrder(region)) {
      addValues(block->arguments());
      for (Operation& op : block->ops()) addOp(op);
      for (Block* successor : block->successors()) ++graph_.numEdges_[successor];
    }
  }

  void addOp(Operation& op) {
    if (std::ranges::any_of(op.operands(), isMemRefValue)) ops_.push_back(&op);
    // Nobody knows when the regions of an unknown op run, and nothing can follow a terminator.
    if (op.numRegions() > 0 && (!op.isKnown() || op.has(Trait::Terminator)))
      forEachCapture(op, [&](Use& use) { escapes_.push_back(&use); });
    if (op.isKnown() && !op.has(Trait::IsolatedFromAbove))
      for (Region& region : op.regions())
        if (!region.empty()) addRegion(region);
    addValues(op.results());
  }

  void addValues(ValueRange values) {
    for (Value* value : values) {
      if (!isMemRefValue(value)) continue;
      memrefs_.push_back(value);
      origins_[value] = originOf(value);
    }
  }

  Origin originOf(Value* value) {
    using Kind = BufferNode::Kind;
    Operation* op = value->definingOp();
    if (!op && value->parentBlock() == &graph_.function_.region().front()) return {Kind::Argument};
    if (!op) return originOfMerge(value, *value->parentBlock()->parentOp());
    if (const Allocation* allocation = op->as<Allocation>())
      return {allocation->isOnStack(*op) ? Kind::Foreign : Kind::Allocation};
    if (op->is<GlobalReference>()) return {Kind::Global};
    if (const ViewLike* view = op->as<ViewLike>())
      return {Kind::Foreign, {view->viewSource(*op)}, true};
    if (opcodeOf(op) == Opcode::Select)
      return {Kind::Select, {op->operand(1), op->operand(2)}, true};
    if (!op->is<CallLike>()) return originOfMerge(value, *op);

    const BoundarySummary::Result& returned = summaryOf_(*op)->results[value->index()];
    Origin origin = {Kind::CallResult};
    for (unsigned index : returned.arguments)
      origin.sources.push_back(op->as<CallLike>()->arguments(*op)[index].get());
    for (unsigned index : returned.twins) origin.sources.push_back(op->result(index));
    origin.isAlwaysASource =
        !returned.mayBeNew && !returned.mayBeForeign && returned.globals.empty();
    return origin;
  }

  Origin originOfMerge(Value* value, Operation& op) {
    Inflow inflow = flow_.sources(value);
    bool isBranchedTo = value->isBlockArgument() && !value->parentBlock()->isEntry();
    if (!inflow.isComplete || (!isBranchedTo && !canCarryOwnership(op))) {
      append(escapes_, inflow.operands);
      return {};
    }
    Origin origin = {.kind = BufferNode::Kind::Merge, .isAlwaysASource = true};
    for (Use* use : inflow.operands) origin.sources.push_back(use->get());
    return origin;
  }

  void addNodes() {
    ValueMap<Value*> bases = findBaseBuffers(memrefs_, [&](Value* value) {
      const Origin& origin = origins_[value];
      return origin.isAlwaysASource ? Span<Value*>(origin.sources) : Span<Value*>();
    });
    for (Value* value : memrefs_) {
      BufferNode* node = graph_.nodeOf(bases[value]);
      if (!node) {
        auto number = static_cast<uint32_t>(graph_.nodes_.size());
        node = &graph_.nodes_.emplace_back(BufferNode{value, origins_[value].kind, number});
      }
      graph_.nodeOf_[value] = node;
    }
    for (BufferNode& node : graph_.nodes_) {
      for (Value* source : origins_[node.value].sources)
        if (BufferNode* input = graph_.nodeOf(source)) node.inputs.push_back(input);
      for (BufferNode* input : node.inputs) input->isInput = true;
      if (node.kind == BufferNode::Kind::CallResult)
        node.returned = &summaryOf_(*node.value->definingOp())->results[node.value->index()];
    }
  }

  void addOperand(Use& use, BufferNode& node) {
    Operation& op = *use.owner();
    graph_.addUse(op, &node);
    if (auto view = op.as<MemRefViewOp>(); view && constantInteger(view.byteShift()) != 0)
      node.shift = &use;
    if (waitsForTransfers(op)) addWait(waits_[node.value], op);
    if (op.is<CallLike>() || op.has(Trait::Terminator)) handedOn_.insert(node.value);
    if (mayEscape(use)) return escapes_.push_back(&use);
    auto frees = [&](const Effect& effect) {
      return effect.kind == EffectKind::Free && effect.buffer == use.get();
    };
    if (!collectEffects(op, effects_) || std::ranges::none_of(effects_, frees)) return;
    graph_.freed_[&op] = &node;
    walkInputs(&node, [](BufferNode& each) { return !std::exchange(each.isFreed, true); });
    for (Operation* outer = op.parentOp(); outer && graph_.holdsDealloc_.insert(outer);)
      outer = outer->parentOp();
  }

  /// An op keeps what it is given, unless it hands that on or says what it does to the elements.
  bool mayEscape(Use& use) {
    Operation& op = *use.owner();
    if (const CallLike* call = op.as<CallLike>()) {
      UseRange arguments = call->arguments(op);
      size_t position = arguments.empty() ? 0 : size_t{use.index()} - arguments.front().index();
      return position >= arguments.size() || summaryOf_(op)->mayKeep[position];
    }
    const ViewLike* view = op.as<ViewLike>();
    if ((view && view->viewSource(op) == use.get()) || opcodeOf(&op) == Opcode::Select ||
        op.is<ShapeQuery>() || onlyComparesAddress(op) || !flowTargets(use).empty())
      return false;
    if (op.has(Trait::Terminator))
      return !op.successors().empty() || op.parentOp() != &graph_.function_;
    return !collectEffects(op, effects_) || mayGiveHiddenView(op) ||
           std::ranges::find(effects_, use.get(), &Effect::buffer) == effects_.end();
  }

  /// A wait keeps a buffer live for no longer than a later one does, if that is in a later op of
  /// the same block. So only the first, and those that no later one outlasts, are kept.
  static void addWait(std::vector<Operation*>& waits, Operation& wait) {
    auto isOutlasted = [&](Operation* earlier) {
      Operation* holder = &wait;
      while (!holder->contains(earlier) && !holder->block()->ancestorOf(earlier))
        holder = holder->parentOp();
      return !holder->contains(earlier);
    };
    while (waits.size() > 1 && isOutlasted(waits.back())) waits.pop_back();
    waits.push_back(&wait);
  }

  /// A transfer goes on using its buffers until it is waited for. If that is not in its own block,
  /// each wait on its tag counts as a use.
  void extendToWait(Operation& start) {
    Operation* certainWait = memory_.transfers(start.context()).waitFor(start);
    std::vector<Use*> memrefs;
    for (Use& use : start.uses())
      if (isMemRefValue(use.get())) memrefs.push_back(&use);
    const BufferNode* tag = graph_.nodeOf(memrefs.back()->get());
    std::vector<Operation*> waits;
    if (certainWait || tag) waits = certainWait ? std::vector{certainWait} : waits_[tag->value];
    for (Use* use : memrefs) {
      BufferNode* node = graph_.nodeOf(use->get());
      if (!node) continue;
      if (certainWait ||
          (tag && seesAllWaits(*node, *tag) && allFollowDefinition(waits, *node, start)))
        for (Operation* wait : waits) graph_.addUse(*wait, node);
      else
        escapes_.push_back(use);
    }
  }

  /// Whether the tag is made anew in the block that defines the buffer, and stays there under one
  /// name. Otherwise a callee, the caller or a later run of that block may be the one to wait.
  bool seesAllWaits(const BufferNode& buffer, const BufferNode& tag) const {
    return tag.value->definedBy<Allocation>() && !tag.isInput && !handedOn_.contains(tag.value) &&
           buffer.value->parentBlock()->ancestorOf(tag.value->definingOp());
  }

  /// Whether the waits are in the block that defines the buffer, after the definition, and are not
  /// all before the start.
  static bool allFollowDefinition(Span<Operation*> waits, const BufferNode& buffer,
                                  Operation& start) {
    Block& block = *buffer.value->parentBlock();
    Operation* definer = buffer.value->definingOp();
    Operation* starter = block.ancestorOf(&start);
    bool someFollowStart = false;
    for (Operation* wait : waits) {
      Operation* holder = block.ancestorOf(wait);
      if (!holder || !starter || (definer && !definer->isBefore(holder))) return false;
      someFollowStart |= !holder->isBefore(starter);
    }
    return someFollowStart;
  }

  BufferGraph& graph_;
  SummaryOfCall summaryOf_;
  MemoryModel& memory_;
  ValueFlow flow_;
  std::vector<Region*> regions_;
  std::vector<Operation*> ops_;  // Those that take a memref.
  std::vector<Value*> memrefs_;
  ValueMap<Origin> origins_;
  std::vector<Use*> escapes_;
  ValueMap<std::vector<Operation*>> waits_;  // By tag.
  ValueSet handedOn_;  // The nodes that other functions, or unknown ops, may get.
  std::vector<Effect> effects_;
};

BufferGraph::BufferGraph(Operation& function, SummaryOfCall summaryOf, MemoryModel& memory)
    : function_(function) {
  Construction(*this, summaryOf, memory).run();
  for (Block* block : blocksOf(function.region()))
    if (block->successors().empty() && block->back()->has(Trait::Terminator))
      returns_.push_back(block->back());
}

/// A use in a nested region counts as a use by each op around it.
void BufferGraph::addUse(Operation& op, BufferNode* node) {
  if (!node->isTracked()) return;
  node->isUsed = true;
  uses_[&op].all.push_back(node);
  for (Operation* user = &op; user->parentRegion() != node->value->parentRegion();) {
    user = user->parentOp();
    if (!captures_.insert(nodeKeyIn(user->id(), *node)).second) return;
    uses_[user].all.push_back(node);
  }
}

// Each use is followed backward to the definition, so this costs the size of the live ranges.
void BufferGraph::computeLiveness(const Region& region) {
  BlockMap<std::vector<Block*>> predecessors;
  for (Block* block : blocksOf(region))
    for (Block* successor : block->successors()) predecessors[successor].push_back(block);
  HashMap<uint64_t, bool> isLiveIn, isNeededLater;
  std::vector<Block*> pending;
  auto markLiveIn = [&](BufferNode* node, Block* start) {
    for (pending = {start}; !pending.empty();) {
      Block* block = pending.back();
      pending.pop_back();
      if (block == node->value->parentBlock() ||
          !isLiveIn.insert(nodeKeyIn(block->id(), *node)).second)
        continue;
      liveIn_[block].push_back(node);
      if (block->isEntry()) continue;
      for (Block* predecessor : predecessors[block])
        if (isNeededLater.insert(nodeKeyIn(predecessor->id(), *node)).second)
          pending.push_back(predecessor);
    }
  };
  for (Block* block : blocksOf(region))
    for (Operation& op : block->ops())
      if (const OpUses* uses = uses_.find(&op))
        for (BufferNode* node : uses->all) markLiveIn(node, block);
  for (Block* block : blocksOf(region))
    for (Operation& op : block->opsReversed())
      if (OpUses* uses = uses_.find(&op))
        for (BufferNode* node : uses->all)
          if (isNeededLater.insert(nodeKeyIn(block->id(), *node)).second)
            uses->last.push_back(node);
}

Span<BufferNode*> BufferGraph::liveIn(const Block* block) const {
  const std::vector<BufferNode*>* nodes = liveIn_.find(block);
  return nodes ? Span<BufferNode*>(*nodes) : Span<BufferNode*>();
}

Span<BufferNode*> BufferGraph::lastUsedBy(const Operation& op) const {
  const OpUses* uses = uses_.find(&op);
  return uses ? Span<BufferNode*>(uses->last) : Span<BufferNode*>();
}

bool BufferGraph::isCapturedBy(const BufferNode& node, const Operation& op) const {
  return captures_.contains(nodeKeyIn(op.id(), node));
}

void BufferGraph::walkInputs(BufferNode* start, FunctionRef<bool(BufferNode&)> visit) {
  if (!visit(*start) || start->inputs.empty()) return;
  ValueSet seen;
  seen.insert(start->value);
  for (std::vector<BufferNode*> pending = {start}; !pending.empty();) {
    BufferNode* node = pending.back();
    pending.pop_back();
    for (BufferNode* input : node->inputs)
      if (seen.insert(input->value) && visit(*input)) pending.push_back(input);
  }
}

bool canCarryOwnership(Operation& op) {
  return op.is<RegionBranch>() && op.kind().spec.results.orMore && !mayRunInParallel(op);
}

}  // namespace minir
