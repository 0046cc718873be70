#include "transforms/simplify/rewrite_driver.h"

#include <string>
#include <utility>

#include "analysis/memory/effects.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/arith.h"
#include "ir/op_definition.h"
#include "ir/walk.h"
#include "transforms/simplify/branches.h"
#include "transforms/support/commit.h"
#include "transforms/support/constant_pool.h"

namespace minir {
namespace {

/// A sweep ends after this many rewrites for each op that it began with, whatever the patterns do.
constexpr size_t kRewritesPerOp = 32;

/// First in, first out, with each op at most once.
class OpWorklist {
 public:
  size_t size() const { return queue_.size() - next_; }
  void push(Operation& op) {
    if (positions_.insert(&op, static_cast<uint32_t>(queue_.size())).second) queue_.push_back(&op);
  }
  void remove(const Operation& op) {
    if (const uint32_t* position = positions_.find(&op)) queue_[*position] = nullptr;
    positions_.erase(&op);
  }
  /// Null if it is empty.
  Operation* pop() {
    while (next_ < queue_.size()) {
      if (Operation* op = queue_[next_++]) {
        positions_.erase(op);
        return op;
      }
    }
    queue_.clear();
    next_ = 0;
    return nullptr;
  }

 private:
  std::vector<Operation*> queue_;
  OpMap<uint32_t> positions_;
  size_t next_ = 0;
};

/// Possible in a graph region. No value could replace the result of `%r = scf.if ... { yield %r }`.
bool usesOwnResult(Operation& op) {
  if (op.numResults() == 0 || !op.parentRegion()->isGraph()) return false;
  return !walk(op, [&](Operation& nested) {
    for (Value* operand : nested.operands())
      if (operand->definingOp() == &op) return WalkAction::Stop;
    return WalkAction::Continue;
  });
}

class GreedyDriver final : ChangeListener {
 public:
  GreedyDriver(Operation& root, const PatternSet& patterns)
      : root_(root),
        patterns_(patterns),
        constants_(root.numRegions() == 1 ? &root.region() : nullptr),
        rewriter_(root.context(), root.loc()) {
    rewriter_.setListener(this);
  }

  bool run(int64_t maxSweeps) {
    commit(root_, [&] {
      for (int64_t count = 0; count < maxSweeps && hasChanged_; ++count) sweep();
    });
    return !hasChanged_;
  }

 private:
  void sweep() {
    hasChanged_ = false;
    std::vector<Region*> branching;
    walk(root_, [&](Operation& op) {
      enqueue(&op);
      for (Region& region : op.regions())
        if (!region.empty() && !region.hasOneBlock()) branching.push_back(&region);
    });
    // Inner regions first, since an outer one may erase them.
    for (; !branching.empty(); branching.pop_back())
      simplifyBranches(*branching.back(), rewriter_, [&](Operation& op) { fold(op); });

    for (size_t budget = worklist_.size() * kRewritesPerOp; budget > 0;) {
      Operation* op = worklist_.pop();
      if (!op) break;
      if (eraseIfDead(*op) || fold(*op) || applyPatterns(*op)) --budget;
    }
  }

  bool eraseIfDead(Operation& op) {
    if (!isOpTriviallyDead(op)) return false;
    rewriter_.erase(op);
    return true;
  }

  bool fold(Operation& op) {
    if (!op.isKnown() || op.numResults() != 1) return false;
    Value* replacement = foldedValue(op);
    // In a graph region an op may be its own operand.
    if (!replacement || replacement == op.result()) return false;
    rewriter_.replace(op, {replacement});
    return true;
  }

  Value* foldedValue(Operation& op) {
    if (op.has(Trait::Constant))
      return op.is<ConstantOp>() && !op.attrs() ? constants_.adopt(op) : nullptr;
    FoldResult folded = op.kind().definition->foldOp(op);
    if (!folded.constant) return folded.value;
    // `arith.constant` has no signed or unsigned integers.
    Type type = folded.constant.type();
    if (type.is<IntegerType>() && !type.isSignlessInteger()) return nullptr;
    return constants_.get(op, folded.constant);
  }

  bool applyPatterns(Operation& op) {
    if (usesOwnResult(op)) return false;
    auto [candidates, isNew] = patternsByKind_.insert(&op.kind());
    if (isNew)
      for (const Pattern& pattern : patterns_.patterns())
        if (pattern.appliesToKind(op)) candidates->push_back(&pattern);
    for (const Pattern* pattern : *candidates) {
      rewriter_.setPlaceBefore(op);
      rewriter_.setLoc(op.loc());
      if (pattern->rewrite(op, rewriter_)) return hasChanged_ = true;
    }
    return false;
  }

  void enqueue(Operation* op) {
    if (op && op != &root_) worklist_.push(*op);
  }

  void inserted(Operation& op) override { modified(op); }

  void modified(Operation& op) override {
    hasChanged_ = true;
    enqueue(&op);
    if (op.has(Trait::Terminator)) enqueue(op.parentOp());
  }

  void erasing(Operation& doomed) override {
    hasChanged_ = true;
    walk(doomed, [&](Operation& op) {
      for (Value* operand : op.operands())
        if (Operation* definer = operand ? operand->definingOp() : nullptr)
          if (root_.contains(definer)) enqueue(definer);
    });
    walk(doomed, [&](Operation& op) {
      worklist_.remove(op);
      constants_.forget(op);
    });
  }

  Operation& root_;
  const PatternSet& patterns_;
  HashMap<const OpKind*, std::vector<const Pattern*>> patternsByKind_;
  OpWorklist worklist_;
  ConstantPool constants_;
  Rewriter rewriter_;
  bool hasChanged_ = true;
};

}  // namespace

void PatternSet::add(std::string_view opName, std::function<bool(Operation&, Rewriter&)> rewrite) {
  patterns_.push_back(
      {[name = std::string(opName)](const Operation& op) { return op.name() == name; },
       std::move(rewrite)});
}

bool applyPatternsGreedily(Operation& root, const PatternSet& patterns, int64_t maxSweeps) {
  return GreedyDriver(root, patterns).run(maxSweeps);
}

}  // namespace minir
