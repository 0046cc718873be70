// Freeing a buffer as early as its block allows.
//
//   memref.copy %a, %b                memref.copy %a, %b
//   %c = memref.alloc()        =>     memref.dealloc %a
//   memref.dealloc %a                 %c = memref.alloc()
//
// One scan of each block notes the last op so far that uses each buffer, under any of its names.
// A dealloc under a flag moves together with its `scf.if`.
#include <algorithm>
#include <optional>

#include "analysis/memory/transfers.h"
#include "ir/context.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "transforms/deallocation/deallocation.h"
#include "transforms/deallocation/ownership.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// The dealloc that the op is, or that is all that it guards; or null.
DeallocOp deallocBehind(Operation& op) {
  auto guard = op.as<IfOp>();
  if (!guard || guard.hasElse()) return op.as<DeallocOp>();
  Operation& first = *guard.thenBlock().front();
  return isGuardedDealloc(first) ? first.as<DeallocOp>() : DeallocOp();
}

class EarlyFreePlanner {
 public:
  /// `op` goes after `after`, or to the start of its block if that is null.
  struct Move {
    Operation* op = nullptr;
    Operation* after = nullptr;
  };

  explicit EarlyFreePlanner(PassContext& context) : context_(context), memory_(context.memory()) {}

  void planBlock(Block& block, std::vector<Move>& moves) {
    lastUses_.clear();
    lastUseOfAny_ = nullptr;
    Operation* lastThatStays = nullptr;
    for (Operation& op : block.ops()) {
      DeallocOp dealloc = deallocBehind(op);
      std::optional<Operation*> after =
          dealloc ? findEarliestPlace(op, dealloc.buffer(), lastThatStays) : std::nullopt;
      if (after && *after != lastThatStays) moves.push_back({&op, *after});
      if (after) continue;
      lastThatStays = &op;
      walk(op, [&](Operation& nested) { noteUses(nested, op); });
    }
  }

 private:
  void noteUses(Operation& user, Operation& holder) {
    auto note = [&](Buffer buffer) {
      (buffer.is(BufferKind::Anything) ? lastUseOfAny_ : lastUses_[buffer]) = &holder;
    };
    for (Value* operand : user.operands())
      if (operand->type().is<MemRefType>()) std::ranges::for_each(memory_.buffersOf(operand), note);
    if (mayWait(user))
      for (const BufferEffect& effect : memory_.effectsOf(user)) note(effect.buffer);
  }

  /// A wait for a transfer uses buffers that are not among its operands. A callee may hold one.
  static bool mayWait(Operation& op) {
    if (!op.is<CallLike>() && op.isKnown()) return waitsForTransfers(op);
    return op.context().hasMetKind(DmaStartOp::kName) ||
           op.context().hasMetKind(AffineDmaStartOp::kName);
  }

  /// The last op so far that `op`, which frees `memref`, has to follow; null if there is none.
  /// Nothing if that cannot be told. `previous` is the op that it follows now.
  std::optional<Operation*> findEarliestPlace(Operation& op, Value* memref, Operation* previous) {
    Operation* latest = lastUseOfAny_;
    auto follow = [&](Operation* other) {
      if (other && other->block() == op.block() && (!latest || latest->isBefore(other)))
        latest = other;
    };
    follow(memref->definingOp());
    follow(op.operand(0)->definingOp());
    BufferSet buffers = memory_.buffersOf(memref);
    for (Buffer buffer : buffers) follow(lastUses_[buffer]);
    if (latest == previous) return latest;
    for (Buffer buffer : buffers) {
      if (std::optional<Refusal> refusal = findHiddenUses(buffer, op)) {
        context_.remarks.refused(fmt::format("free {} earlier", memref->label()), *refusal);
        return std::nullopt;
      }
    }
    return latest;
  }

  std::optional<Refusal> findHiddenUses(Buffer buffer, Operation& op) {
    if (!buffer.is(BufferKind::Allocation))
      return unknown(op.loc(), "it may be {}, which other memrefs may refer to", buffer.label());
    std::optional<Escape> escape = memory_.findEscape(buffer.value());
    if (!escape || escape->kind == EscapeKind::Return) return std::nullopt;
    return unknown(op.loc(), "{} {}", buffer.label(), escape->describe())
        .note(escape->op().loc(), "it escapes here");
  }

  PassContext& context_;
  MemoryModel& memory_;
  HashMap<Buffer, Operation*> lastUses_;
  Operation* lastUseOfAny_ = nullptr;
};

}  // namespace

void optimizeAllocationLiveness(Operation& root, PassContext& context) {
  EarlyFreePlanner planner(context);
  std::vector<EarlyFreePlanner::Move> moves;
  walk(root, [&](Operation& op) {
    if (deallocBehind(op)) return WalkAction::Skip;
    for (Region& region : op.regions())
      for (Block& block : region.blocks())
        if (!region.isGraph() && std::ranges::any_of(block.ops(), [](Operation& each) {
              return static_cast<bool>(deallocBehind(each));
            }))
          planner.planBlock(block, moves);
    return WalkAction::Continue;
  });
  commit(root, [&] {
    // Backward, so that frees which move to one place keep their order.
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
      Block& block = *move->op->block();
      Operation* before = move->after ? move->after->next() : block.front();
      if (before != move->op) move->op->moveTo(block, before);
    }
  });
  for (const EarlyFreePlanner::Move& move : moves)
    context.remarks.done(move.op->loc(), "freed {} earlier",
                         deallocBehind(*move.op).buffer()->label());
}

}  // namespace minir
