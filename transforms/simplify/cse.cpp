// `--cse`: replaces an op by an equal one that has certainly run before it, and erases dead ops.
//
//   %p = arith.muli %x, %y              %p = arith.muli %x, %y
//   scf.if %c {                   =>    scf.if %c {
//     %q = arith.muli %y, %x              use(%p)
//     use(%q)                           }
//   }
//
// Ops that read memory are merged only within a block, and with nothing between them that may
// write. Ops with regions are not merged.
//
// One walk down the dominator tree, with a table of the ops seen so far. Nothing is taken out of
// the table: an entry names its block, and counts only while the walk is below that block.
#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/memory/effects.h"
#include "ir/builder.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/linalg.h"
#include "ir/dominance.h"
#include "transforms/simplify/simplify.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

struct ComputationHash {
  size_t operator()(const Operation* op) const {
    uint64_t hash =
        hashCombine(std::hash<const OpKind*>()(&op->kind()), std::hash<Attr>()(op->attrs()));
    for (Attr property : op->properties()) hash = hashCombine(hash, std::hash<Attr>()(property));
    hash = hashCombine(hash, std::hash<Type>()(op->result()->type()));
    uint64_t operands = 0;
    bool isCommutative = op->has(Trait::Commutative);
    for (const Use& use : op->uses())
      operands = isCommutative ? operands + hashCombine(1, use.get()->id())
                               : hashCombine(operands + 1, use.get()->id());
    return hashCombine(hash, operands);
  }
};

struct SameComputation {
  bool operator()(const Operation* a, const Operation* b) const {
    if (&a->kind() != &b->kind() || a->attrs() != b->attrs() ||
        !std::ranges::equal(a->properties(), b->properties()) ||
        !std::ranges::equal(a->results(), b->results(), {}, &Value::type, &Value::type))
      return false;
    return a->operands() == b->operands() ||
           (a->has(Trait::Commutative) && a->numOperands() == 2 &&
            b->operands() == ValueRange{a->operand(1), a->operand(0)});
  }
};

class SubExpressionMerger {
 public:
  void visitRegions(Operation& op) {
    // An unknown op may be isolated from above too.
    bool isSealed = !op.isKnown() || op.has(Trait::IsolatedFromAbove);
    Table outer;
    if (isSealed) std::swap(outer, seen_);
    for (Region& region : op.regions())
      if (!region.empty()) visit(region);
    if (isSealed) std::swap(outer, seen_);
  }

  int64_t merged() const { return merged_; }

 private:
  struct Sighting {
    Operation* op = nullptr;
    uint32_t writesBefore = 0;
  };
  using Table = HashMap<const Operation*, Sighting, ComputationHash, SameComputation>;

  void visit(Region& region) {
    BlockMap<std::vector<Block*>> children;
    if (!region.hasOneBlock())
      for (Block& block : region.blocks())
        if (Block* parent = dominance_.immediateDominator(&block))
          children[parent].push_back(&block);
    // A block stays on the stack, and open, until all that it dominates are done.
    for (std::vector<Block*> stack{&region.front()}; !stack.empty();) {
      Block* block = stack.back();
      if (open_.insert(block)) {
        for (Operation& op : block->ops()) visit(op);
        if (const std::vector<Block*>* below = children.find(block)) append(stack, *below);
      } else {
        open_.erase(block);
        stack.pop_back();
      }
    }
  }

  void visit(Operation& op) {
    if (isOpTriviallyDead(op)) return op.erase();
    std::optional<std::vector<Effect>> effects = getEffects(op);
    auto allAre = [&](auto accept) {
      return effects && std::ranges::all_of(*effects, accept, &Effect::kind);
    };
    if (!allAre([](EffectKind kind) {
          return kind == EffectKind::Read || kind == EffectKind::Allocate;
        }))
      ++writes_;
    if (op.numRegions() > 0) return visitRegions(op);
    if (op.numResults() > 0 && !op.has(Trait::Terminator) &&
        allAre([](EffectKind kind) { return kind == EffectKind::Read; }))
      merge(op, /*readsMemory=*/!effects->empty());
  }

  void merge(Operation& op, bool readsMemory) {
    Sighting& earlier = seen_[&op];
    if (!earlier.op || !isStillValid(earlier, op, readsMemory)) {
      earlier = {&op, writes_};
      return;
    }
    Rewriter(Builder::before(op)).replace(op, earlier.op->results());
    ++merged_;
  }

  bool isStillValid(const Sighting& earlier, const Operation& op, bool readsMemory) const {
    bool isSameBlock = earlier.op->block() == op.block();
    if (readsMemory)
      return isSameBlock && earlier.writesBefore == writes_ && !op.parentRegion()->isGraph();
    // `linalg.index` speaks of the op that it is directly in.
    return isSameBlock || (open_.contains(earlier.op->block()) && !op.is<LinalgIndexOp>());
  }

  Table seen_;
  BlockSet open_;
  DominanceInfo dominance_;
  uint32_t writes_ = 0;  ///< How many of the ops visited so far may write or free.
  int64_t merged_ = 0;
};

}  // namespace

int64_t eliminateCommonSubExpressions(Operation& root) {
  SubExpressionMerger merger;
  commit(root, [&] { merger.visitRegions(root); });
  return merger.merged();
}

}  // namespace minir
