// `--cse`: replaces an op by an equal one that has certainly run before it, and erases dead ops.
//
//   %p = arith.muli %x, %y              %p = arith.muli %x, %y
//   scf.if %c {                   =>    scf.if %c {
//     %q = arith.muli %y, %x              use(%p)
//     use(%q)                           }
//   }
//
// Ops that read memory are merged only within a block, and with nothing between them that may
// write. Ops with regions are merged if they touch no memory, and their regions are alike op by op.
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
#include "ir/walk.h"
#include "transforms/simplify/simplify.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// From the kinds of the ops in its regions, and the values that those use from outside.
uint64_t hashOfRegions(const Operation& op) {
  uint64_t hash = 0;
  ValueSet inside;
  for (Region& region : op.regions()) {
    for (Value* argument : region.arguments()) inside.insert(argument);
    walk(region, [&](Operation& nested) {
      hash = hashCombine(hash, std::hash<const OpKind*>()(&nested.kind()));
      for (Attr property : nested.properties())
        hash = hashCombine(hash, std::hash<Attr>()(property));
      for (Value* operand : nested.operands())
        hash = hashCombine(hash + 1, inside.contains(operand) ? operand->index() : operand->id());
      for (Value* result : nested.results()) inside.insert(result);
      for (Region& inner : nested.regions())
        for (Value* argument : inner.arguments()) inside.insert(argument);
    });
  }
  return hash;
}

bool haveSameTypes(ValueRange a, ValueRange b) {
  return std::ranges::equal(a, b, {}, &Value::type, &Value::type);
}

/// Compares two ops, taking each value that `a` defines for the one in the same place in `b`.
class TwinMatcher {
 public:
  bool areAlike(const Operation& a, const Operation& b) {
    if (&a.kind() != &b.kind() || a.attrs() != b.attrs() || a.numRegions() != b.numRegions() ||
        !std::ranges::equal(a.properties(), b.properties()) ||
        !haveSameTypes(a.results(), b.results()) || !haveSameOperands(a, b))
      return false;
    for (unsigned index = 0; index < a.numRegions(); ++index)
      if (!areAlike(a.region(index), b.region(index))) return false;
    return true;
  }

 private:
  bool haveSameOperands(const Operation& a, const Operation& b) const {
    auto twin = [&](Value* value) { return twins_.lookup(value); };
    if (std::ranges::equal(a.operands(), b.operands(), {}, twin)) return true;
    return a.has(Trait::Commutative) && a.numOperands() == 2 &&
           b.operands() == ValueRange{twin(a.operand(1)), twin(a.operand(0))};
  }

  /// Regions of several blocks never count as alike.
  bool areAlike(const Region& a, const Region& b) {
    if (!a.hasOneBlock() || !b.hasOneBlock()) return a.empty() && b.empty();
    if (!haveSameTypes(a.arguments(), b.arguments())) return false;
    twins_.map(a.arguments(), b.arguments());
    const Operation* other = b.front().front();
    for (const Operation& op : a.front().ops()) {
      if (!other || !areAlike(op, *other)) return false;
      twins_.map(op.results(), other->results());
      other = other->next();
    }
    return other == nullptr;
  }

  CloneMap twins_;
};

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
    return hashCombine(hash, op->numRegions() > 0 ? operands + hashOfRegions(*op) : operands);
  }
};

struct SameComputation {
  bool operator()(const Operation* a, const Operation* b) const {
    return TwinMatcher().areAlike(*a, *b);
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

  /// Returns how many ops were merged.
  int64_t finish() {
    for (Operation* op : detached_) op->erase();
    return merged_;
  }

 private:
  /// The latest op of each computation.
  using Table = HashMap<const Operation*, Operation*, ComputationHash, SameComputation>;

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
    if (op.numRegions() > 0) {
      visitRegions(op);
      if (op.numResults() > 0 && !op.has(Trait::Terminator) && isMemoryEffectFree(op))
        merge(op, /*readsMemory=*/false);
      return;
    }
    if (op.numResults() > 0 && !op.has(Trait::Terminator) &&
        allAre([](EffectKind kind) { return kind == EffectKind::Read; }))
      merge(op, /*readsMemory=*/!effects->empty());
  }

  void merge(Operation& op, bool readsMemory) {
    Operation*& earlier = seen_[&op];
    if (!earlier || !isStillValid(*earlier, op, readsMemory)) {
      earlier = &op;
      if (readsMemory) writesBefore_[&op] = writes_;
      return;
    }
    ++merged_;
    if (op.numRegions() == 0) return Rewriter(Builder::before(op)).replace(op, earlier->results());
    // The table still has the ops in its regions, so it lives on until the table is gone.
    op.replaceAllUsesWith(earlier->results());
    op.detach();
    detached_.push_back(&op);
  }

  bool isStillValid(const Operation& earlier, const Operation& op, bool readsMemory) const {
    bool isSameBlock = earlier.block() == op.block();
    if (readsMemory)
      return isSameBlock && writesBefore_.lookup(&earlier) == writes_ &&
             !op.parentRegion()->isGraph();
    // `linalg.index` speaks of the op that it is directly in.
    return isSameBlock || (open_.contains(earlier.block()) && !op.is<LinalgIndexOp>());
  }

  Table seen_;
  BlockSet open_;
  std::vector<Operation*> detached_;
  DominanceInfo dominance_;
  uint32_t writes_ = 0;           ///< How many of the ops visited so far may write or free.
  OpMap<uint32_t> writesBefore_;  ///< That number, at each op in the table that reads.
  int64_t merged_ = 0;
};

}  // namespace

int64_t eliminateCommonSubExpressions(Operation& root) {
  SubExpressionMerger merger;
  int64_t merged = 0;
  commit(root, [&] {
    merger.visitRegions(root);
    merged = merger.finish();
  });
  return merged;
}

}  // namespace minir
