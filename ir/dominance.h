// Dominance: A dominates B if every path from the entry to B passes through A. Post-dominance is
// the same for the paths from B to an exit.
//
// A region of several blocks gets a tree when it is first asked about. Its nodes are numbered on
// the way into and out of a depth-first walk, so that a query is two comparisons. As in MLIR, a
// block that cannot be reached is dominated by every block. Changing branches invalidates the
// trees; adding, moving and erasing other ops does not.
#pragma once

#include <memory>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// For each block of `region`, those that branch to it, once for each branch.
BlockMap<std::vector<Block*>> predecessors(const Region& region);
/// The blocks that can be reached from the entry, each before its successors except around cycles.
std::vector<Block*> reversePostOrder(const Region& region);

class DominatorTree;

/// What dominance and post-dominance share: all but the direction.
class DominanceBase {
 public:
  DominanceBase(const DominanceBase&) = delete;
  DominanceBase& operator=(const DominanceBase&) = delete;

  /// The block's parent in its region's tree; null for a root, or a block that is not in the tree.
  Block* immediateDominator(const Block* block);
  /// The last block that dominates both, looking outward if they are in different regions; or null.
  Block* nearestCommonDominator(Block* a, Block* b);
  /// From its region's entry; for post-dominance, whether it reaches an exit.
  bool isReachable(const Block* block);

 protected:
  explicit DominanceBase(bool isPost);
  ~DominanceBase();
  bool blockDominates(const Block* a, const Block* b);
  bool opProperlyDominates(const Operation* a, const Operation* b, bool enclosingCounts);

 private:
  const DominatorTree& treeOf(const Region& region);

  bool isPost_;
  BlockMap<std::unique_ptr<DominatorTree>> trees_;  // By entry block.
};

class DominanceInfo : public DominanceBase {
 public:
  DominanceInfo() : DominanceBase(false) {}

  /// A block dominates itself, and the blocks nested in its ops.
  bool dominates(const Block* a, const Block* b) { return blockDominates(a, b); }
  /// An op properly dominates the ops nested in it.
  bool properlyDominates(const Operation* a, const Operation* b) {
    return opProperlyDominates(a, b, true);
  }
  bool dominates(const Operation* a, const Operation* b) {
    return a == b || properlyDominates(a, b);
  }
  /// Whether `user` may have `value` as an operand, isolation apart.
  bool properlyDominates(const Value* value, const Operation* user);
};

class PostDominanceInfo : public DominanceBase {
 public:
  PostDominanceInfo() : DominanceBase(true) {}

  bool postDominates(const Block* a, const Block* b) { return blockDominates(a, b); }
  bool properlyPostDominates(const Operation* a, const Operation* b) {
    return opProperlyDominates(a, b, true);
  }
  bool postDominates(const Operation* a, const Operation* b) {
    return a == b || properlyPostDominates(a, b);
  }
};

}  // namespace minir
