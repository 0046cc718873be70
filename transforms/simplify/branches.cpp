#include "transforms/simplify/branches.h"

#include <optional>
#include <vector>

#include "analysis/control_flow/flow_graph.h"
#include "ir/dialects/cf.h"
#include "ir/dominance.h"

namespace minir {
namespace {

void eraseUnreachableBlocks(Region& region, Rewriter& rewriter) {
  BlockSet reachable;
  for (Block* block : reversePostOrder(region)) reachable.insert(block);
  std::vector<Block*> dead;
  for (Block& block : region.blocks())
    if (!reachable.contains(&block)) dead.push_back(&block);
  for (Block* block : dead)
    for (Operation& op : block->ops()) op.dropAllOperands();
  for (Block* block : dead) {
    for (Operation& op : block->ops()) rewriter.erase(op);
    block->erase();
  }
}

/// The successor that a constant picks, or that all the others equal.
std::optional<unsigned> onlyWayOf(Operation& branch) {
  if (!branch.is<CondBranchOp>() && !branch.is<SwitchOp>()) return std::nullopt;
  if (std::optional<unsigned> chosen = chosenSuccessor(branch)) return chosen;
  auto argumentsOf = [&](unsigned way) {
    return ValueRange(branch.as<Branch>()->successorOperands(branch, way));
  };
  for (unsigned way = 1; way < branch.successors().size(); ++way)
    if (branch.successors()[way] != branch.successors()[0] || argumentsOf(way) != argumentsOf(0))
      return std::nullopt;
  return 0;
}

class BranchSimplifier {
 public:
  BranchSimplifier(Rewriter& rewriter, FunctionRef<void(Operation&)> fold)
      : rewriter_(rewriter), fold_(fold) {}

  void run(Span<Block*> blocks) {
    for (Block* block : blocks)
      for (Block* successor : block->successors()) ++edgesInto_[successor];
    // Counting edges is not enough: a loop that nothing enters any more still has its back edge.
    BlockSet reached;
    for (Block* block : blocks) {
      if (block->empty() || (!block->isEntry() && !reached.contains(block))) continue;
      foldOps(*block);
      do {
        decide(*block->back());
      } while (absorbSuccessor(*block));
      for (Block* successor : block->successors()) reached.insert(successor);
    }
  }

 private:
  void foldOps(Block& block) {
    visited_.insert(&block);
    for (Operation& op : block.ops()) fold_(op);
  }

  /// Makes a plain jump of a branch that can go only one way.
  void decide(Operation& branch) {
    std::optional<unsigned> taken = onlyWayOf(branch);
    if (!taken) return;
    std::vector<Block*> abandoned = toVector(branch.successors());
    rewriter_.setPlaceBefore(branch);
    rewriter_.setLoc(branch.loc());
    BranchOp::create(rewriter_, abandoned[*taken],
                     branch.as<Branch>()->successorOperands(branch, *taken));
    abandoned.erase(abandoned.begin() + *taken);
    rewriter_.erase(branch);
    for (Block* block : abandoned) dropEdgeInto(block);
  }

  /// A block that loses its last edge takes its own edges with it.
  void dropEdgeInto(Block* target) {
    for (std::vector<Block*> targets{target}; !targets.empty();) {
      Block* block = targets.back();
      targets.pop_back();
      if (--edgesInto_[block] == 0) append(targets, block->successors());
    }
  }

  /// Moves in the ops of a block that only this one leads to.
  bool absorbSuccessor(Block& block) {
    auto jump = block.back()->as<BranchOp>();
    if (!jump || edgesInto_[jump.target()] != 1 || visited_.contains(jump.target())) return false;
    Block& next = *jump.target();
    for (Value* argument : next.arguments())
      rewriter_.replaceAllUses(argument, jump.arguments()[argument->index()]);
    foldOps(next);
    rewriter_.erase(*jump);
    rewriter_.setPlace(block, nullptr);
    for (Operation& op : next.ops()) rewriter_.insert(&op);
    return true;
  }

  Rewriter& rewriter_;
  FunctionRef<void(Operation&)> fold_;
  BlockMap<int> edgesInto_;
  BlockSet visited_;
};

}  // namespace

void simplifyBranches(Region& region, Rewriter& rewriter, FunctionRef<void(Operation&)> fold) {
  eraseUnreachableBlocks(region, rewriter);
  BranchSimplifier(rewriter, fold).run(reversePostOrder(region));
  eraseUnreachableBlocks(region, rewriter);
}

}  // namespace minir
