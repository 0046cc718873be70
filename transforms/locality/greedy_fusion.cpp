// The fusion pass: which nests of a block to try, and in which order.
//
// Each nest, from the last to the first, takes in the nests above it, nearest first. So in a chain
// the nest that grows is always the destination, which is not analysed again, and the work is
// linear. Producers get the first round to themselves, since only they make buffers shrink.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/memory/effects.h"
#include "transforms/locality/fusion_target.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

// A nest looks up past so many ops that touch memory, and takes so many refusals.
constexpr int kFusionReach = 128;
constexpr size_t kMostFusionRefusals = 8;
constexpr int kMostFusionRounds = 8;

/// The nearest affine loop above `op` in its block. Counts the ops on the way that touch memory.
AffineForOp affineLoopAbove(Operation& op, int& passed) {
  Operation* above = op.previous();
  for (; above && !above->is<AffineForOp>(); above = above->previous())
    passed += mayHaveEffect(*above, EffectKind::Read) || mayHaveEffect(*above, EffectKind::Write);
  return above ? above->as<AffineForOp>() : AffineForOp();
}

class GreedyFuser {
 public:
  GreedyFuser(const FusionOptions& options, PassContext& context)
      : options_(options), context_(context) {}

  /// Outer nests come first, so that the inner ones are seen as they are fused.
  void fuseUnder(Operation& op) {
    for (Region& region : op.regions())
      for (Block& block : region.blocks()) {
        fuseIn(block);
        // Fusing inside a nest may erase an op beside it, such as the dealloc of a shrunk buffer.
        for (Operation* nested = block.front(); nested; nested = nested->next()) fuseUnder(*nested);
      }
  }

 private:
  void fuseIn(Block& block) {
    if (options_.mode == FusionMode::Greedy) sweep(block, FusionMode::Producer);
    for (int round = 1; sweep(block, options_.mode) && round < kMostFusionRounds;) ++round;
    // What an earlier round refused, a later one may have done.
    for (const Refusal& refusal : refusals_) context_.remarks.refused("fuse", refusal);
  }

  /// Returns whether anything was fused.
  bool sweep(Block& block, FusionMode mode) {
    FusionOptions options = options_;
    options.mode = mode;
    refusals_.clear();
    bool changed = false;
    for (Operation* op = block.back(); op; op = op->previous())
      if (auto loop = op->as<AffineForOp>()) changed |= fuseInto(loop, options);
    return changed;
  }

  bool fuseInto(AffineForOp destination, const FusionOptions& options) {
    int passed = 0;
    size_t refusalLimit = refusals_.size() + kMostFusionRefusals;
    AffineForOp source = affineLoopAbove(*destination, passed);
    if (!source) return false;
    budget_.topUp();
    FusionTarget target(context_.memory(), destination);
    bool changed = false;
    while (source && passed < kFusionReach && refusals_.size() < refusalLimit &&
           !budget_.isSpent()) {
      AffineForOp next = affineLoopAbove(*source, passed);
      std::optional<OrRefusal<FusionPlan>> plan;
      int64_t allowance = budget_.left();
      if (withoutRelying(context_, [&] { return mayBeRelated(source, target, options.mode); }))
        plan = planFusion(source, target, options, context_, budget_);
      if (plan && plan->ok()) {
        if (context_.remarks.wantsAll()) context_.remarks.add((*plan)->explain());
        // In the destination, only loads and stores change.
        context_.memory().changeWithin(*source, [&] { applyFusion(**plan, target, constants_); });
        changed = true;
      } else {
        ++passed;
        if (plan) noteRefusal(std::move(plan->failure()), destination);
      }
      // The limit is on work in vain: a plan that came to an answer takes nothing from later ones.
      if (!budget_.isSpent()) budget_ = Budget(allowance);
      source = next;
    }
    return changed;
  }

  /// Tells most unrelated nests by their buffers alone. A consumer and a sibling both read.
  bool mayBeRelated(AffineForOp source, const FusionTarget& target, FusionMode mode) {
    return std::ranges::any_of(context_.memory().effectsWithin(*source), [&](BufferEffect effect) {
      return (effect.kind == EffectKind::Write || mode != FusionMode::Producer) &&
             target.mayRead(effect.buffer);
    });
  }

  void noteRefusal(Refusal refusal, AffineForOp destination) {
    refusals_.push_back(std::move(refusal).note(destination.loc(), "the second nest is here"));
  }

  const FusionOptions& options_;
  PassContext& context_;
  ConstantPool constants_;
  std::vector<Refusal> refusals_;
  Budget budget_;
};

}  // namespace

void fuseAffineLoops(Operation& root, const FusionOptions& options, PassContext& context) {
  GreedyFuser fuser(options, context);
  commit(root, context, [&] { fuser.fuseUnder(root); });
}

}  // namespace minir
