#include "transforms/locality/invariant_code_motion.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/dependence/reached.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/loops/any_for.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// Whether it touches memory only by loading and storing single elements.
bool onlyLoadsAndStores(Operation& root) {
  return walk(root, [](Operation& op) {
    bool isPlain = op.has(Trait::NoMemoryEffects) || op.is<AffineLoadOp>() ||
                   op.is<AffineStoreOp>() || op.is<LoadOp>() || op.is<StoreOp>() ||
                   op.is<VectorAccess>();
    return isPlain ? WalkAction::Continue : WalkAction::Stop;
  });
}

class InvariantHoister {
 public:
  InvariantHoister(AnyForOp loop, PassContext& context) : loop_(loop), context_(context) {}

  /// The ops to move, in order.
  std::vector<Operation*> plan() {
    std::vector<Operation*> hoisted;
    for (Operation& op : loop_.body().ops()) {
      if (&op != &loop_.yield() && hasInvariantOperands(op) && onlyLoadsAndStores(op)) {
        std::optional<Refusal> refusal;
        if (!context_.force && !isPure(op)) refusal = tryCheck(context_, [&] { return check(op); });
        if (!refusal) {
          hoisted.push_back(&op);
          hoisted_.insert(&op);
          continue;
        }
        context_.remarks.refused("hoist", *refusal);
      }
      if (!barrier_ && mayNotReturn(op)) barrier_ = &op;
    }
    return hoisted;
  }

 private:
  bool hasInvariantOperands(Operation& root) const {
    auto isInvariant = [&](Value* value) {
      return value->parentBlock() != &loop_.body() ||
             (value->definingOp() && hoisted_.contains(value->definingOp()));
    };
    return walk(root, [&](Operation& op) {
      return std::ranges::all_of(op.operands(), isInvariant) ? WalkAction::Continue
                                                             : WalkAction::Stop;
    });
  }

  std::optional<Refusal> check(Operation& op) {
    if (!runs_) runs_ = certainlyRuns(*loop_);
    const char* risk = mayHaveEffect(op, EffectKind::Write) ? "writes" : "may trap";
    if (!*runs_)
      return unknown(op.loc(), "this `{}` {}, and the loop may not run", op.name(), risk)
          .note(loop_.loc(), "the loop is here");
    if (barrier_)
      return unknown(op.loc(), "this `{}` {}, and may not be reached", op.name(), risk)
          .note(barrier_->loc(), "this op comes first, and may not return");
    if (isMemoryEffectFree(op)) return std::nullopt;

    if (!dependences_) dependences_.emplace(context_.memory(), *loop_);
    dependences_->budget.topUp();
    Span<Access> accesses = dependences_->accesses();
    auto placeOf = [&](const Access& access) { return loop_.body().ancestorOf(access.op); };
    auto own = std::ranges::partition_point(
        accesses, [&](const Access& access) { return placeOf(access)->isBefore(&op); });
    for (; own != accesses.end() && placeOf(*own) == &op; ++own)
      if (std::optional<Conflict> conflict = dependences_->findInterference(*own))
        return conflict->toRefusal(op.loc());
    return std::nullopt;
  }

  AnyForOp loop_;
  PassContext& context_;
  OpSet hoisted_;
  /// The first op that stays in the loop and may not return.
  Operation* barrier_ = nullptr;
  // Worked out when first needed.
  std::optional<bool> runs_;
  std::optional<Dependences> dependences_;
};

void hoistOutOf(AnyForOp loop, PassContext& context) {
  for (Operation* op : InvariantHoister(loop, context).plan()) {
    context.remarks.done(op->loc(), "hoisted out of the loop over {}",
                         loop.inductionVariable()->label());
    op->moveBefore(loop.op);
  }
}

}  // namespace

void hoistLoopInvariants(AffineForOp loop, PassContext& context) {
  commit(*loop, context, [&] { hoistOutOf(AnyForOp::of(*loop), context); });
}

void hoistAllLoopInvariants(Operation& root, PassContext& context) {
  commit(root, context, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (AnyForOp loop = AnyForOp::of(op); loop && &op != &root) hoistOutOf(loop, context);
    });
  });
}

}  // namespace minir
