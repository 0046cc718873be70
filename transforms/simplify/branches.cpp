#include "transforms/simplify/branches.h"

#include <optional>
#include <vector>

#include "ir/constants.h"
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

class BranchSimplifier {
 public:
  BranchSimplifier(Rewriter& rewriter, FunctionRef<void(Operation&)> fold)
      : rewriter_(rewriter), fold_(fold) {}

  void run(Span<Block*> blocks) {
    for (Block* block : blocks)
      for (Block* successor : block->successors()) ++edgesInto_[successor];
    for (Block* block : blocks) {
      if (block->empty() || (!block->isEntry() && edgesInto_[block] == 0)) continue;
      foldOps(*block);
      do {
        if (auto branch = block->back()->as<CondBranchOp>()) decide(branch);
      } while (absorbSuccessor(*block));
    }
  }

 private:
  void foldOps(Block& block) {
    visited_.insert(&block);
    for (Operation& op : block.ops()) fold_(op);
  }

  void decide(CondBranchOp branch) {
    std::optional<int64_t> condition = constantInteger(branch.condition());
    bool waysAgree = branch.trueTarget() == branch.falseTarget() &&
                     branch.trueArguments() == branch.falseArguments();
    if (!condition && !waysAgree) return;
    unsigned taken = condition == 0 ? 1 : 0;
    rewriter_.setPlaceBefore(*branch);
    rewriter_.setLoc(branch.loc());
    BranchOp::create(rewriter_, branch->successors()[taken],
                     taken == 0 ? branch.trueArguments() : branch.falseArguments());
    Block* abandoned = branch->successors()[1 - taken];
    rewriter_.erase(*branch);
    dropEdgeInto(abandoned);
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
