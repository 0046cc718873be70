// Ordering any set of ops so that each comes after those whose results it uses.
//
//   ^entry:  cf.br ^second
//   ^first:  %b = arith.negf %a             %a, then %b
//   ^second: %a = ...   cf.br ^first
//
// Where definitions dominate uses, that is the order of the text, with blocks in reverse post-order
// and an op before the ops in it. Only in a graph region do operands have to be followed; ops on a
// cycle there keep the order of the text.
#include <algorithm>
#include <utility>

#include "analysis/control_flow/components.h"
#include "analysis/slice.h"
#include "ir/containers/id_map.h"
#include "ir/dominance.h"
#include "ir/walk.h"

namespace minir {
namespace {

void sortByPosition(std::vector<Operation*>& ops) {
  std::ranges::sort(ops, [](Operation* a, Operation* b) { return a->isBefore(b); });
}

/// Builds the part of the IR's tree that leads to the ops, and reads it from the top down.
class TopologicalSorter {
 public:
  void add(Operation* op) {
    wanted_.insert(op);
    for (; op && inTree_.insert(op); op = op->parentOp()) {
      if (!op->parentOp()) {
        tops_.push_back(op);
        continue;
      }
      auto [siblings, isNew] = opsIn_.insert(op->block());
      siblings->push_back(op);
      if (isNew) blocksIn_[&op->parentRegion()->front()].push_back(op->block());
    }
  }

  std::vector<Operation*> sorted() && {
    for (Operation* top : tops_) emit(*top);
    return std::move(sorted_);
  }

 private:
  void emit(Operation& op) {
    if (wanted_.contains(&op)) sorted_.push_back(&op);
    for (Region& region : op.regions())
      for (Block* block : orderedBlocks(region))
        for (Operation* nested : orderedOps(*block)) emit(*nested);
  }

  std::vector<Block*> orderedBlocks(const Region& region) {
    std::vector<Block*>* used = region.empty() ? nullptr : blocksIn_.find(&region.front());
    if (!used) return {};
    if (used->size() == 1) return *used;
    std::vector<Block*> blocks = reversePostOrder(region);
    for (Block& block : region.blocks()) blocks.push_back(&block);  // For the unreachable ones.
    BlockSet seen;
    std::erase_if(blocks,
                  [&](Block* block) { return !opsIn_.contains(block) || !seen.insert(block); });
    return blocks;
  }

  std::vector<Operation*> orderedOps(const Block& block) {
    std::vector<Operation*> ops = std::move(opsIn_[&block]);
    if (!readOffInOrder(block, ops)) sortByPosition(ops);
    if (block.region()->isGraph()) return definitionsFirst(block, ops);
    return ops;
  }

  /// Where `ops` are much of their block, going through it is faster than sorting them.
  bool readOffInOrder(const Block& block, std::vector<Operation*>& ops) {
    constexpr size_t kStepsPerOp = 8;
    std::vector<Operation*> ordered;
    size_t steps = kStepsPerOp * ops.size();
    for (Operation* op = block.front(); op && steps-- > 0; op = op->next())
      if (inTree_.contains(op)) ordered.push_back(op);
    if (ordered.size() < ops.size()) return false;
    ops = std::move(ordered);
    return true;
  }

  std::vector<Operation*> definitionsFirst(const Block& block, Span<Operation*> ops) {
    auto appendDefiners = [&](Operation* user, std::vector<Operation*>& to) {
      walk(*user, [&](Operation& nested) {
        if (&nested != user && !inTree_.contains(&nested)) return WalkAction::Skip;
        for (Value* operand : nested.operands())
          if (Operation* definer = operand->definingOp();
              definer && definer->block() == &block && inTree_.contains(definer))
            to.push_back(definer);
        return nested.has(Trait::IsolatedFromAbove) ? WalkAction::Skip : WalkAction::Continue;
      });
    };
    std::vector<Operation*> ordered;
    forEachComponent<Operation>(ops, appendDefiners, [&](Span<Operation*> component) {
      std::vector<Operation*> cycle = toVector(component);
      sortByPosition(cycle);
      append(ordered, cycle);
    });
    return ordered;
  }

  OpSet wanted_;
  OpSet inTree_;  // The wanted ops and those around them.
  std::vector<Operation*> tops_;
  BlockMap<std::vector<Operation*>> opsIn_;
  BlockMap<std::vector<Block*>> blocksIn_;  // By the entry block of their region.
  std::vector<Operation*> sorted_;
};

}  // namespace

std::vector<Operation*> topologicalSort(Span<Operation*> ops) {
  TopologicalSorter sorter;
  for (Operation* op : ops) sorter.add(op);
  return std::move(sorter).sorted();
}

}  // namespace minir
