#include "transforms/loops/raise.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/memory/effects.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/vector.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"
#include "transforms/loops/any_for.h"
#include "transforms/loops/index_reader.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// A bound that is computed by more ops in a row than this stays where it is.
constexpr unsigned kLongestHoistedBound = 16;

bool isRaisableLoop(Operation& op) { return AnyForOp::of(op) && !op.is<AffineForOp>(); }
bool isRaisableAccess(Operation& op) {
  if (op.is<VectorLoadOp>() || op.is<VectorStoreOp>())
    return !op.as<VectorAccess>()
                ->lanes(op)
                .start.buffer->type()
                .elementTypeOrSelf()
                .is<VectorType>();
  return op.is<LoadOp>() || op.is<StoreOp>();
}

/// Whether the op only computes an integer, so that raising may leave it unused.
bool isIndexArithmetic(Operation& op) {
  return (opcodeOf(&op) || op.has(Trait::Constant) || op.is<AffineApplyOp>() ||
          op.is<AffineMinOp>() || op.is<AffineMaxOp>()) &&
         op.result()->type().isIntegerOrIndex();
}

/// Whether `index`, or an integer that is computed from it, is an operand of one of the `users` or
/// of an op in `nest`.
bool reachesNest(Value* index, Operation& nest, Span<Operation*> users) {
  ValueSet seen;
  for (std::vector<Value*> pending = {index}; !pending.empty();) {
    Value* value = pending.back();
    pending.pop_back();
    for (Use& use : value->uses()) {
      Operation& user = *use.owner();
      if (nest.contains(&user) || contains(users, &user)) return true;
      if (isIndexArithmetic(user) && seen.insert(user.result())) pending.push_back(user.result());
    }
  }
  return false;
}

/// Moves the pure ops that compute `value` out of `loop`, if they use nothing else in it.
bool hoistOutOfLoop(Value* value, Operation& loop, unsigned depth = 0) {
  if (!loop.encloses(value)) return true;
  Operation* op = value->definingOp();
  if (!op || op->parentOp() != &loop || op->numRegions() > 0 || depth == kLongestHoistedBound ||
      !isPure(*op))
    return false;
  for (Value* operand : op->operands())
    if (!hoistOutOfLoop(operand, loop, depth + 1)) return false;
  op->moveBefore(&loop);
  return true;
}

/// Moves the arithmetic between two loops into the inner one, if only that uses it and the nest
/// then is perfect. Front ends compute the start of a row there, or cast the outer loop's variable.
void sinkBetweenLoops(AffineForOp outer) {
  Operation* last = outer.yield().previous();
  auto inner = last ? last->as<AffineForOp>() : AffineForOp();
  if (!inner) return;
  for (Operation* op = last->previous(); op; op = op->previous()) {
    if (!isIndexArithmetic(*op) || !isPure(*op)) return;
    for (Use& use : op->result()->uses())
      if (use.owner() == last || use.owner() == &outer.yield()) return;
  }
  while (Operation* op = last->previous()) op->moveTo(inner.body(), inner.body().front());
}

/// Raises one op at a time, outer before inner, since an op can use only the variables of loops
/// that are affine already. Each op is planned first, and left as it is if that fails.
class Raiser {
 public:
  Raiser(PassContext& context, bool explains) : context_(context), explains_(explains) {}

  OrRefusal<LoopBoundMaps> planLoop(Operation& op, bool buildsCasts = false) {
    std::optional<LoopBoundMaps> bounds = AnyForOp::of(op).bounds();
    if (!bounds) return unsupported(op.loc(), "the loop does not count through a signed range");
    if (bounds->step.constant().value_or(0) < 1)
      return unsupported(op.loc(), "the step is not a positive constant");
    if (AnyForOp::of(op).inductionVariable()->type().bitWidth() > 64)
      return unsupported(op.loc(), "the loop's variable is wider than an index");
    if (auto refusal = checkGivesNoSymbol(op)) return *refusal;
    OrRefusal<AppliedMap> lower =
        IndexReader(op, reading_, buildsCasts).readBound(bounds->lower, true);
    if (!lower) return lower.failure();
    OrRefusal<AppliedMap> upper =
        IndexReader(op, reading_, buildsCasts).readBound(bounds->upper, false);
    if (!upper) return upper.failure();
    return LoopBoundMaps{std::move(*lower), std::move(*upper), *bounds->step.constant()};
  }

  /// Lets later plans take the loop for raised.
  void promise(Operation& loop) {
    reading_.futureDims.insert(AnyForOp::of(loop).inductionVariable());
  }
  void forgetPromises() { reading_.futureDims = {}; }

  /// Null if the loop stays.
  AffineForOp raiseLoopItself(Operation& op) {
    if (!accepts(planLoop(op))) return {};
    LoopBoundMaps bounds = *planLoop(op, /*buildsCasts=*/true);
    AnyForOp old = AnyForOp::of(op);
    context_.remarks.done(op.loc(), "raised {}", old.inductionVariable()->label());
    Builder builder = Builder::before(op);
    auto loop = AffineForOp::create(builder, bounds.lower, bounds.upper, bounds.step.number,
                                    toVector(old.inits()));
    takeRegion(op.region(), loop->region());
    countInIndex(loop);
    replace(op, *loop);
    raisedLoops_.push_back(loop);
    // A symbol that is computed between two loops would keep them from being perfectly nested.
    for (Value* operand : AnyForOp::of(*loop).boundOperands())
      for (Operation* outer = loop->parentOp();
           outer->is<AffineForOp>() && hoistOutOfLoop(operand, *outer);)
        outer = outer->parentOp();
    return loop;
  }

  /// The ops in `root`. Conditions and accesses count only in a loop, unless `onlyAccesses` is set.
  void raiseWithin(Operation& root, bool onlyAccesses = false) {
    std::vector<Operation*> ops;
    walk(root, [&](Operation& op) {
      bool isWanted =
          onlyAccesses ? isRaisableAccess(op)
                       : isRaisableLoop(op) ||
                             ((isRaisableAccess(op) || op.is<IfOp>()) && op.enclosing<LoopLike>());
      if (isWanted && &op != &root) ops.push_back(&op);
    });
    for (Operation* op : ops) {
      if (isRaisableLoop(*op))
        raiseLoopItself(*op);
      else if (auto branch = op->as<IfOp>())
        raiseIf(branch);
      else
        raiseAccess(*op);
    }
  }

  /// Erases the arithmetic that nothing uses any more. With `keepsTop`, what is outside all loops
  /// stays, since later steps may name it. Then makes the raised nests perfect where it can.
  void finish(bool keepsTop) {
    while (!replacedOperands_.empty()) {
      auto [op, id] = replacedOperands_.back();
      replacedOperands_.pop_back();
      if (erasedIds_.contains(id) || op->hasUses() || (keepsTop && !op->enclosing<LoopLike>()))
        continue;
      noteOperands(*op);
      erasedIds_.insert(id, true);
      op->erase();
    }
    std::ranges::for_each(raisedLoops_, sinkBetweenLoops);
  }

 private:
  template <class Plan>
  bool accepts(const OrRefusal<Plan>& plan) {
    return explains_ ? context_.accepts("raise", plan) : plan.ok();
  }

  void noteOperands(Operation& op) {
    for (Value* operand : op.operands())
      if (Operation* definer = operand->definingOp(); definer && isIndexArithmetic(*definer))
        replacedOperands_.emplace_back(definer, definer->id());
  }

  void replace(Operation& old, Operation& raised) {
    raised.setAttrs(old.attrs());
    noteOperands(old);
    Rewriter(Builder::before(old)).replace(old, raised.results());
  }

  /// Hands the block over, if there is one, and ends it with an `affine.yield`.
  static void takeRegion(Region& from, Region& to) {
    if (from.empty()) return;
    to.clear();
    to.takeBlocks(from);
    Operation& yield = *to.front().back();
    Builder builder = Builder::before(yield);
    AffineYieldOp::create(builder, yield.operands())->setAttrs(yield.attrs());
    yield.erase();
  }

  /// Gives a loop that counted in another type an `index`, and casts that for the old uses.
  void countInIndex(AffineForOp loop) {
    Value* index = loop.inductionVariable();
    Type narrow = index->type();
    if (narrow.isIndex()) return;
    index->setType(loop->context().indexType());
    Builder builder = Builder::atStart(loop.body());
    Value* cast = createCast(builder, Opcode::IndexCast, index, narrow);
    cast->deriveName(index, "old");
    reading_.narrowedIndices.insert(cast);
    index->replaceUsesIf(cast, [&](Use& use) { return use.owner() != cast->definingOp(); });
    replacedOperands_.emplace_back(cast->definingOp(), cast->definingOp()->id());
  }

  void raiseIf(IfOp branch) {
    auto plan = [&](bool buildsCasts) {
      return IndexReader(*branch, reading_, buildsCasts).readCondition(branch.condition());
    };
    if (!accepts(plan(/*buildsCasts=*/false))) return;
    AffineCondition condition = *plan(/*buildsCasts=*/true);
    AffineMap map = condition.constraints.map;
    Builder builder = Builder::before(*branch);
    auto guard =
        AffineIfOp::create(builder,
                           IntegerSet::get(branch->context(), map.numDims(), map.numSymbols(),
                                           map.results(), condition.equalities),
                           condition.constraints.operands, branch->results().types());
    // A comparison never overflows, but the difference that takes its place may.
    if (IndexRanges(*guard).mayOverflow(condition.constraints)) {
      if (!canClampBounds(*guard)) {
        guard->erase();
        if (explains_)
          context_.remarks.refused(
              "raise", unknown(branch.loc(), "the difference of the compared values may overflow"));
        return;
      }
      clampFarSymbols(*guard);
    }
    for (Region& region : branch->regions())
      takeRegion(region, guard->region(condition.isNegated ? 1 - region.index() : region.index()));
    replace(*branch, *guard);
  }

  void raiseAccess(Operation& op) {
    // The operands are the value, if one is stored; the buffer; and the subscripts.
    unsigned position = op.numResults() == 0 ? 1 : 0;
    auto plan = [&](bool buildsCasts) -> OrRefusal<AppliedMap> {
      if (std::ranges::any_of(op.properties(), [](Attr set) { return static_cast<bool>(set); }))
        return unsupported(op.loc(),
                           "an affine access has no place for the attributes of this one");
      return IndexReader(op, reading_, buildsCasts)
          .readSubscripts(op.operands().dropFront(position + 1));
    };
    if (!accepts(plan(/*buildsCasts=*/false))) return;
    AppliedMap subscripts = *plan(/*buildsCasts=*/true);
    Builder builder = Builder::before(op);
    Value *buffer = op.operand(position), *stored = position == 1 ? op.operand(0) : nullptr;
    if (op.is<VectorStoreOp>())
      return replace(op, *AffineVectorStoreOp::create(builder, stored, buffer, subscripts));
    if (op.is<VectorLoadOp>())
      return replace(op, *AffineVectorLoadOp::create(builder, op.result()->type().as<VectorType>(),
                                                     buffer, subscripts));
    replace(op, stored ? *AffineStoreOp::create(builder, stored, buffer, subscripts)
                       : *AffineLoadOp::create(builder, buffer, subscripts));
  }

  PassContext& context_;
  bool explains_;
  IndexReading reading_;
  std::vector<AffineForOp> raisedLoops_;
  /// The ops that raised ones used, with their ids, since one may be listed again once it is gone.
  std::vector<std::pair<Operation*, uint32_t>> replacedOperands_;
  HashMap<uint32_t, bool> erasedIds_;
};

}  // namespace

OrRefusal<AffineForOp> raiseLoop(Operation& loop, PassContext& context, bool explains) {
  if (auto refusal = AnyForOp::check(loop)) return *refusal;
  std::vector<Operation*> outers;
  for (Operation* outer = loop.parentOp(); outer && !outer->has(Trait::AffineScope);
       outer = outer->parentOp())
    if (isRaisableLoop(*outer) &&
        reachesNest(AnyForOp::of(*outer).inductionVariable(), loop, outers))
      outers.push_back(outer);
  std::ranges::reverse(outers);

  Raiser raiser(context, explains);
  std::erase_if(outers, [&](Operation* outer) {
    bool stays = !raiser.planLoop(*outer);
    if (!stays) raiser.promise(*outer);
    return stays;
  });
  if (isRaisableLoop(loop))
    if (OrRefusal<LoopBoundMaps> plan = raiser.planLoop(loop); !plan) return plan.failure();
  raiser.forgetPromises();

  auto raised = loop.as<AffineForOp>();
  commit(outers.empty() ? loop : *outers.front(), [&] {
    for (Operation* outer : outers) raiser.raiseLoopItself(*outer);
    if (!raised) raised = raiser.raiseLoopItself(loop);
    if (raised) raiser.raiseWithin(*raised);
    raiser.finish(/*keepsTop=*/true);
  });
  // Less may be known of a narrow integer once the loops around it count in `index`.
  if (!raised) return raiser.planLoop(loop).failure();
  return raised;
}

void raiseScfToAffine(Operation& root, PassContext& context) {
  Raiser raiser(context, /*explains=*/true);
  commit(root, [&] {
    raiser.raiseWithin(root);
    raiser.finish(/*keepsTop=*/false);
  });
}

void raiseAccesses(Operation& root, PassContext& context) {
  Raiser raiser(context, /*explains=*/true);
  commit(root, [&] {
    raiser.raiseWithin(root, /*onlyAccesses=*/true);
    raiser.finish(/*keepsTop=*/false);
  });
}

std::optional<Refusal> checkHasAffineLoops(Operation& root) {
  Operation *loop = nullptr, *structured = nullptr;
  bool needsBuffers = false;
  bool hasNone = walk(root, [&](Operation& op) {
    if (!loop && isRaisableLoop(op)) loop = &op;
    if (op.is<Structured>()) {
      if (!structured) structured = &op;
      needsBuffers |= op.numResults() > 0;
    }
    return op.is<AffineForOp>() ? WalkAction::Stop : WalkAction::Continue;
  });
  Operation* first = loop ? loop : structured;
  if (!hasNone || !first) return std::nullopt;
  Refusal refusal = unsupported(
      first->loc(), "it works on `affine.for`, and there is only `{}` here", first->name());
  refusal.help = fmt::format(
      "put {}{} before it",
      !loop && needsBuffers ? "--one-shot-bufferize=bufferize-function-boundaries " : "",
      loop ? "--raise-scf-to-affine" : "--convert-linalg-to-affine-loops");
  return refusal;
}

}  // namespace minir
