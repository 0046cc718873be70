// Unrolling: several copies of a loop's body in the place of one.
//
//   affine.for %i = 0 to 5 {          affine.for %i = 0 to 4 step 2 {
//     func.call @visit(%i)      =>      func.call @visit(%i)
//   }                                   func.call @visit(%i + 1)
//                                     }
//                                     func.call @visit(4)
//
// Full unrolling leaves no loop, and needs a constant trip count; promotion is the case of one
// trip. Iterations keep their order, so no dependence test is needed.
#include "transforms/loops/unroll.h"

#include <algorithm>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/affine_compose.h"
#include "ir/walk.h"
#include "transforms/loops/bound_arithmetic.h"
#include "transforms/loops/remainder.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

class Unroller {
 public:
  Unroller(AnyForOp loop, ConstantPool& constants, const UnrollOptions& options)
      : loop_(loop), constants_(constants), options_(options) {}

  void unrollFully(int64_t trips) {
    Rewriter rewriter = Builder::before(*loop_);
    carried_ = toVector(loop_.inits());
    if (trips == 0) return rewriter.replace(*loop_, carried_);
    if (!hasOperandBounds_ && usesIndex_)
      offsetMap_ = pruneMax(composeAffineMapAndOperands(loop_.bounds()->lower));
    for (int64_t trip = 0; trip + 1 < trips; ++trip)
      copyBody(rewriter, trip, indexOfTrip(rewriter, trip));
    // The last iteration gets the ops themselves, so promoting a loop copies nothing.
    loop_.replaceByBody(rewriter, indexOfTrip(rewriter, trips - 1), carried_);
    forEachOriginal([&](Operation& op) { notify(trips - 1, op); });
  }

  /// The loop's trip count is a multiple of `factor`, and its step is still the old one.
  void repeatBody(int64_t factor) {
    Builder builder = Builder::before(loop_.yield());
    builder.setLoc(loop_.loc());
    carried_ = toVector(loop_.yield().operands());
    offsetMap_.operands = {index_};
    for (int64_t copy = 1; copy < factor; ++copy)
      copyBody(builder, copy, indexOfCopy(builder, copy));
    loop_.yield().setOperands(carried_);
    forEachOriginal([&](Operation& op) { notify(0, op); });
  }

 private:
  // These two give the induction variable's value. If nothing uses it, none is built.

  Value* indexOfTrip(Builder& builder, int64_t trip) {
    if (!usesIndex_) return index_;
    if (OperandForOp loop{loop_}; hasOperandBounds_)
      return named(BoundArithmetic(builder, constants_, loop).advance(loop.lower(), trip));
    MapBuilder maps(builder.context());
    // A constant trip count leaves just one lower bound that can win.
    AppliedMap index = maps.build({maps.add(offsetMap_).front() + maps.constant(trip) * step_});
    std::optional<int64_t> number = index.map.singleConstant();
    return number ? constants_.index(*loop_, *number) : named(createApply(builder, index));
  }

  Value* indexOfCopy(Builder& builder, int64_t copy) {
    if (!usesIndex_) return index_;
    if (hasOperandBounds_)
      return named(BoundArithmetic(builder, constants_, loop_).advance(index_, copy));
    AffineExpr later = affineDim(builder.context(), 0) + copy * step_;
    offsetMap_.map = AffineMap::get(builder.context(), 1, 0, {later});
    return named(AffineApplyOp::create(builder, offsetMap_)->result());
  }

  Value* named(Value* index) const {
    if (!index->name() && !constantValue(index)) index->setName(index_->name());
    return index;
  }

  /// The copy starts from `carried_`, and leaves there what it yields.
  void copyBody(Builder& builder, int64_t number, Value* index) {
    map_.map(index_, index);
    map_.map(loop_.carriedArguments(), carried_);
    forEachOriginal([&](Operation& op) { notify(number, *builder.clone(op, map_)); });
    for (Use& use : loop_.yield().uses()) carried_[use.index()] = map_.lookup(use.get());
  }

  template <class Visit>
  void forEachOriginal(Visit visit) const {
    for (Operation* op = first_; last_ && op; op = op == last_ ? nullptr : op->next()) visit(*op);
  }

  void notify(int64_t number, Operation& op) const {
    if (options_.onCopy) options_.onCopy(static_cast<unsigned>(number), op);
  }

  AnyForOp loop_;
  ConstantPool& constants_;
  const UnrollOptions& options_;
  Value* index_ = loop_.inductionVariable();
  bool usesIndex_ = index_->hasUses();
  bool hasOperandBounds_ = OperandForOp::of(*loop_).op != nullptr;
  /// Of a loop whose bounds are maps.
  int64_t step_ = hasOperandBounds_ ? 0 : *loop_.bounds()->step.constant();
  Operation* first_ = loop_.body().front();
  Operation* last_ = loop_.yield().previous();  ///< Null if the body is empty.
  AppliedMap offsetMap_;                        ///< What the index of an affine copy comes from.
  std::vector<Value*> carried_;
  CloneMap map_;
};

std::optional<Refusal> applyIfPlanned(FunctionRef<OrRefusal<UnrollPlan>()> planner,
                                      const UnrollOptions& options) {
  OrRefusal<UnrollPlan> plan = tryPlan(planner);
  if (!plan) return plan.failure();
  ConstantPool constants(options.topRegion);
  commit(*plan->loop, [&] { applyUnroll(*plan, constants, options); });
  return std::nullopt;
}

OrRefusal<UnrollPlan> planUnrollInPass(Operation& loop, const UnrollPassOptions& options,
                                       bool force) {
  if (options.fullThreshold) {
    if (std::optional<uint64_t> trips = getConstantTripCount(loop); trips > options.fullThreshold)
      return unprofitable(loop.loc(), "the loop runs {} times; the threshold is {}", *trips,
                          *options.fullThreshold);
  } else if (options.factor != -1) {
    return planUnroll(loop, options.factor, options.upToFactor || options.unrollRemainder || force);
  }
  return planFullUnroll(loop);
}

}  // namespace

OrRefusal<int64_t> countCopies(Location loc, std::optional<uint64_t> trips, int64_t factor,
                               bool upToFactor) {
  if (factor < 1) return unsupported(loc, "the factor {} is not positive", factor);
  auto copies = static_cast<int64_t>(std::min<uint64_t>(trips.value_or(factor), factor));
  if (copies == factor || upToFactor) return copies;
  return unprofitable(loc, "the loop runs {}, fewer than the factor {}", counted(copies, "time"),
                      factor);
}

OrRefusal<UnrollPlan> planFullUnroll(Operation& op) {
  if (auto refusal = AnyForOp::check(op)) return *refusal;
  AnyForOp loop = AnyForOp::of(op);
  std::optional<uint64_t> trips = getConstantTripCount(op);
  if (!trips) return unsupported(loop.loc(), "the trip count is not constant");
  if (std::optional<LoopBoundMaps> bounds = loop.bounds();
      !OperandForOp::of(op) && (!bounds || !bounds->step.constant()))
    return unsupported(loop.loc(), "`{}` does not say which values its variable takes", op.name());
  if (auto refusal = checkGivesNoSymbol(op)) return *refusal;
  auto copies = static_cast<int64_t>(std::min<uint64_t>(*trips, INT64_MAX));
  // A loop that does nothing leaves nothing, however long it is.
  if (op.numResults() == 0 && loop.body().front() == &loop.yield()) copies = 0;
  checkRoomForCopies(loop, copies);
  return UnrollPlan{loop, copies, /*isFull=*/true};
}

OrRefusal<UnrollPlan> planUnroll(Operation& loop, int64_t factor, bool upToFactor) {
  if (auto refusal = AnyForOp::check(loop)) return *refusal;
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  OrRefusal<int64_t> copies = countCopies(loop.loc(), trips, factor, upToFactor);
  if (!copies) return copies.failure();
  if (trips == static_cast<uint64_t>(*copies)) return planFullUnroll(loop);
  if (auto refusal = checkGroups(AnyForOp::of(loop), factor)) return *refusal;
  return UnrollPlan{AnyForOp::of(loop), factor, /*isFull=*/false};
}

OrRefusal<UnrollPlan> planPromotion(Operation& loop) {
  if (auto refusal = AnyForOp::check(loop)) return *refusal;
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  if (!trips) return unsupported(loop.loc(), "the loop is not known to run exactly once");
  if (*trips != 1) return unsupported(loop.loc(), "the loop runs {} times, not once", *trips);
  return planFullUnroll(loop);
}

void applyUnroll(const UnrollPlan& plan, ConstantPool& constants, const UnrollOptions& options) {
  if (plan.isFull) return Unroller(plan.loop, constants, options).unrollFully(plan.copies);
  if (plan.copies == 1) return;
  auto repeatBody = [&] {
    Unroller(plan.loop, constants, options).repeatBody(plan.copies);
    return plan.loop;
  };
  runInGroups(plan.loop, plan.copies, constants,
              {.repeatBody = repeatBody, .unrollRemainder = options.unrollRemainder});
}

bool dissolveShortLoop(Operation& loop, ConstantPool& constants, bool anyConstantLength) {
  if (!anyConstantLength && getConstantTripCount(loop) != 1U) return false;
  OrRefusal<UnrollPlan> plan = tryPlan([&] { return planFullUnroll(loop); });
  if (plan) applyUnroll(*plan, constants);
  return plan.ok();
}

std::optional<Refusal> loopUnrollFull(Operation& loop, const UnrollOptions& options) {
  return applyIfPlanned([&] { return planFullUnroll(loop); }, options);
}

std::optional<Refusal> loopUnrollByFactor(Operation& loop, int64_t factor,
                                          const UnrollOptions& options) {
  return applyIfPlanned([&] { return planUnroll(loop, factor, options.unrollRemainder); }, options);
}

std::optional<Refusal> loopUnrollUpToFactor(Operation& loop, int64_t factor,
                                            const UnrollOptions& options) {
  return applyIfPlanned([&] { return planUnroll(loop, factor, /*upToFactor=*/true); }, options);
}

std::optional<Refusal> promoteIfSingleIteration(Operation& loop, const UnrollOptions& options) {
  return applyIfPlanned([&] { return planPromotion(loop); }, options);
}

int64_t promoteSingleIterationLoops(Operation& root) {
  // Outer loops go first: once the index of one is a constant, a loop inside may have one trip too.
  std::vector<Operation*> loops;
  walk(root, [&](Operation& op) {
    if (&op != &root && AnyForOp::of(op)) loops.push_back(&op);
  });
  ConstantPool constants;
  int64_t promoted = 0;
  commit(root, [&] {
    for (Operation* loop : loops) promoted += dissolveShortLoop(*loop, constants) ? 1 : 0;
  });
  return promoted;
}

void unrollLoops(Operation& root, const UnrollPassOptions& options, PassContext& context) {
  ConstantPool constants;
  bool hasChanged = true;
  auto unroll = [&](Operation& loop) {
    OrRefusal<UnrollPlan> plan =
        tryPlan([&] { return planUnrollInPass(loop, options, context.force); });
    if (!context.accepts("unroll", plan)) return;
    if (plan->isFull)
      context.remarks.done(loop.loc(), "unrolled fully: {}",
                           counted(plan->copies, "copy", "copies"));
    else
      context.remarks.done(loop.loc(), "unrolled by {}", plan->copies);
    hasChanged |= plan->isFull || plan->copies > 1;
    applyUnroll(*plan, constants, {.unrollRemainder = options.unrollRemainder});
  };
  commit(root, [&] {
    if (options.fullThreshold)
      return walkPostOrder(root, [&](Operation& op) {
        if (op.is<AffineForOp>()) unroll(op);
      });
    for (int64_t round = 0; round < options.repetitions && hasChanged; ++round) {
      hasChanged = false;
      for (AffineForOp loop : gatherInnermostLoops(root)) unroll(*loop);
    }
  });
}

}  // namespace minir
