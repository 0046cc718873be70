#include "transforms/tensors/empty_tensors.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/memory/effects.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// These limits on the work for one insert keep the pass linear.
constexpr int kMostUpdatesFollowed = 256;
constexpr size_t kMostOpsMovedUp = 64;

/// The operand that `tensor` is an update of, and whose buffer it would take over; or null.
Use* updatedOperand(Value* tensor) {
  Operation* op = tensor->definingOp();
  if (!op) return nullptr;
  if (const Structured* nest = op->as<Structured>()) return &nest->outputs(*op)[tensor->index()];
  if (auto forall = op->as<ForallOp>()) return &forall.outputs()[tensor->index()];
  // What a loop carries can change its size, unless the type forbids that.
  if (const LoopLike* loop = op->as<LoopLike>()) {
    UseRange inits = loop->inits(*op);
    bool isCarried = !loop->isParallel(*op) && inits.size() == op->numResults() &&
                     inits[tensor->index()].get()->type() == tensor->type();
    return isCarried && tensor->type().as<TensorType>().hasStaticShape() ? &inits[tensor->index()]
                                                                         : nullptr;
  }
  const SizedResult* sized = op->as<SizedResult>();
  Value* model = sized ? sized->shapedLike(*op, tensor->index()) : nullptr;
  if (!model || model->type() != tensor->type() || op->has(Trait::Elementwise)) return nullptr;
  // An output comes after any input that is the same tensor.
  for (unsigned index = op->numOperands(); index-- > 0;)
    if (op->operand(index) == model) return &op->use(index);
  return nullptr;
}

struct EmptyTensorPlan {
  Use* start = nullptr;  ///< The use of the empty tensor.
  /// The ops that the destination needs, and that come after `start`; in order.
  std::vector<Operation*> movedUp;
};

class EmptyTensorEliminator {
 public:
  explicit EmptyTensorEliminator(PassContext& context) : context_(context) {}

  /// `insert` puts its first operand into its second, or into a slice of that.
  void visit(Operation& insert) {
    Use* start = findEmptyStart(insert);
    if (!start) return;
    auto plan = tryPlan([&] { return planFor(insert, *start); });
    if (!context_.accepts("compute in the destination", plan)) return;
    context_.remarks.done(start->owner()->loc(), "now works in {}", insert.operand(1)->label());
    apply(insert, *plan);
  }

 private:
  static Use* findEmptyStart(Operation& insert) {
    Use* use = updatedOperand(insert.operand(0));
    for (int steps = 1; use && !use->get()->definedBy<EmptyOp>(); ++steps)
      use = steps < kMostUpdatesFollowed ? updatedOperand(use->get()) : nullptr;
    return use;
  }

  OrRefusal<EmptyTensorPlan> planFor(Operation& insert, Use& start) {
    Operation& first = *start.owner();
    Operation& last = insert.is<ParallelInsertSliceOp>() ? *insert.parentOp() : insert;
    if (first.block() != last.block() || !first.isBefore(&last))
      return unprofitable(first.loc(),
                          "it is inserted in another block, which may not run as often")
          .note(insert.loc(), "it is inserted here");
    if (insert.is<Sliced>() && mayRepeatElements(SliceHandle{{&insert}}.slice()))
      return unsupported(insert.loc(), "a stride of the slice may be zero");
    bool passesEffects = effectsBefore(first) != effectsBefore(last);
    if (insert.operand(1)->type().is<MemRefType>()) {
      if (auto refusal = checkMayLendBuffer(insert, start, passesEffects)) return *refusal;
    } else if (!insert.is<Sliced>() && insert.operand(1)->type() != start.get()->type()) {
      return unsupported(insert.loc(), "the destination has another type");
    }

    EmptyTensorPlan plan{&start, {}};
    if (auto refusal = findOpsToMoveUp(insert, first, plan.movedUp)) return *refusal;
    // An assertion in between, say, may be what keeps the slice or a size from being wrong.
    auto mayTrap = [](Operation* op) { return !isSpeculatable(*op); };
    if (passesEffects &&
        ((insert.is<Sliced>() && mayTrap(&insert)) || std::ranges::any_of(plan.movedUp, mayTrap)))
      return unknown(first.loc(), "the destination may be valid only after the ops in between")
          .note(insert.loc(), "it is inserted here");
    return plan;
  }

  /// The buffer is written earlier than before, and its tensors must not outlive the op.
  static std::optional<Refusal> checkMayLendBuffer(Operation& insert, Use& start,
                                                   bool passesEffects) {
    if (!insert.as<MaterializeInDestinationOp>().isRestrict())
      return unknown(insert.loc(), "without `restrict`, other tensors may share the buffer");
    for (Use& use : insert.operand(1)->uses())
      if (use.owner()->is<ToTensorOp>())
        return unknown(insert.loc(), "another tensor is made from {}", insert.operand(1)->label())
            .note(use.owner()->loc(), "it is made here");
    if (passesEffects)
      return unknown(insert.loc(), "an op in between may use {}", insert.operand(1)->label());
    if (tensorTypeOf(insert.operand(1)->type().as<ShapedType>()) != start.get()->type())
      return unsupported(insert.loc(), "the destination has another type");
    for (Use* use = &insert.use(0); use != &start; use = updatedOperand(use->get()))
      if (!use->get()->hasOneUse())
        return unknown(use->get()->loc(), "{} may be used after the buffer has changed",
                       use->get()->label());
    return std::nullopt;
  }

  static std::optional<Refusal> findOpsToMoveUp(Operation& insert, Operation& first,
                                                std::vector<Operation*>& moved) {
    std::vector<Value*> needed = toVector(insert.operands().dropFront());
    while (!needed.empty()) {
      Operation* op = needed.back()->definingOp();
      needed.pop_back();
      if (!op || op->block() != first.block() || op->isBefore(&first) || contains(moved, op))
        continue;
      if (op == &first)
        return unsupported(first.loc(), "the destination depends on this very op")
            .note(insert.loc(), "it is inserted here");
      if (!isMemoryEffectFree(*op) || mayNotEnd(*op) || moved.size() == kMostOpsMovedUp)
        return unsupported(first.loc(), "the destination cannot be made this early")
            .note(op->loc(), "it needs this op");
      moved.push_back(op);
      append(needed, op->operands());
      forEachCapture(*op, [&](Use& use) { needed.push_back(use.get()); });
    }
    std::ranges::sort(moved, [](Operation* a, Operation* b) { return a->isBefore(b); });
    return std::nullopt;
  }

  void apply(Operation& insert, const EmptyTensorPlan& plan) {
    Operation& first = *plan.start->owner();
    int64_t effects = effectsBefore(first);
    for (Operation* op : plan.movedUp) {
      op->moveBefore(&first);
      effectsBefore_[op] = effects;
    }
    Builder builder = Builder::before(first);
    Value *empty = plan.start->get(), *place = insert.operand(1);
    if (insert.is<Sliced>()) {
      place = ExtractSliceOp::create(builder, empty->type(), place, SliceHandle{{&insert}}.slice())
                  ->result();
    } else if (place->type().is<MemRefType>()) {
      // The promise that there is one tensor of this buffer passes to the new op.
      place = ToTensorOp::create(builder, empty->type(), place, true, true)->result();
      insert.setProperty(MaterializeInDestinationOp::kRestrict, {});
    }
    plan.start->set(place);
    if (!empty->hasUses()) empty->definingOp()->erase();
  }

  /// How many of the ops before `op` in its block touch memory, or may not end.
  int64_t effectsBefore(Operation& op) {
    if (!effectsBefore_.contains(&op)) {
      int64_t count = 0;
      for (Operation& next : op.block()->ops()) {
        effectsBefore_[&next] = count;
        count += !isMemoryEffectFree(next) || mayNotEnd(next) ? 1 : 0;
      }
    }
    return effectsBefore_[&op];
  }

  PassContext& context_;
  OpMap<int64_t> effectsBefore_;
};

}  // namespace

void eliminateEmptyTensors(Operation& root, PassContext& context) {
  std::vector<Operation*> inserts;
  walk(root, [&](Operation& op) {
    if (op.is<InsertSliceOp>() || op.is<ParallelInsertSliceOp>() ||
        op.is<MaterializeInDestinationOp>())
      inserts.push_back(&op);
  });
  EmptyTensorEliminator eliminator(context);
  commit(root, [&] {
    for (Operation* insert : inserts) eliminator.visit(*insert);
  });
}

}  // namespace minir
