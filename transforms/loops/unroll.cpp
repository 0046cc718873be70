#include "transforms/loops/unroll.h"

#include <algorithm>

#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "ir/checked.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/loops/remainder.h"
#include "transforms/loops/scf_remainder.h"

namespace minir {
namespace {

// Both kinds of loop have one block, whose arguments are the index and then the carried values.
Block& unrolledBody(Operation& loop) { return loop.region().front(); }

std::optional<Refusal> checkUnrollableKind(Operation& loop) {
  if (loop.is<AffineForOp>() || loop.is<ForOp>()) return std::nullopt;
  return unsupported(loop.loc(), "`{}` is neither `affine.for` nor `scf.for`", loop.name());
}

UnrollPlan withRoomForCopies(UnrollPlan plan) {
  // An iteration counts even if it has no ops, since carried values are still passed through it.
  int64_t opsPerCopy = countOps(unrolledBody(*plan.loop));
  int64_t newOps = (CheckedInt(opsPerCopy) * std::max<int64_t>(plan.copies - 1, 0)).orMax();
  plan.loop->context().checkRoomForOps(newOps, plan.loop->loc());
  return plan;
}

class Unroller {
 public:
  Unroller(Operation& loop, ConstantPool& constants, const UnrollOptions& options)
      : loop_(loop), body_(unrolledBody(loop)), constants_(constants), options_(options) {
    for (Operation& op : body_.ops())
      if (&op != body_.back()) originals_.push_back(&op);
  }

  void unrollFully(int64_t trips) {
    Rewriter rewriter = Builder::before(loop_);
    std::vector<Value*> carried = toVector(ValueRange(loop_.as<LoopLike>()->inits(loop_)));
    for (int64_t iteration = 0; iteration + 1 < trips; ++iteration)
      carried = copyBody(rewriter, iteration, indexFromStart(rewriter, iteration), carried);
    if (trips > 0) {
      // The last iteration gets the ops themselves, so promoting a loop copies nothing.
      carried.insert(carried.begin(), indexFromStart(rewriter, trips - 1));
      carried = rewriter.inlineBlock(body_, carried);
      for (Operation* op : originals_) notify(trips - 1, *op);
    }
    rewriter.replace(loop_, carried);
  }

  /// The loop's trip count is a multiple of `factor`, and its step is still the old one.
  void repeatBody(int64_t factor, FunctionRef<Value*(Builder&, int64_t)> indexOfCopy) {
    Operation& yield = *body_.back();
    Builder builder = Builder::before(yield);
    builder.setLoc(loop_.loc());
    std::vector<Value*> carried = toVector(yield.operands());
    for (int64_t copy = 1; copy < factor; ++copy) {
      Value* index = usesIndex_ ? named(indexOfCopy(builder, copy)) : body_.argument(0);
      carried = copyBody(builder, copy, index, carried);
    }
    yield.setOperands(carried);
    for (Operation* op : originals_) notify(0, *op);
  }

 private:
  Value* named(Value* index) const {
    if (!index->name() && !constantValue(index)) index->setName(body_.argument(0)->name());
    return index;
  }

  /// The induction variable's value in one iteration. If nothing uses it, none is built.
  Value* indexFromStart(Builder& builder, int64_t iteration) {
    if (!usesIndex_) return body_.argument(0);
    if (auto loop = loop_.as<ForOp>())
      return named(advanceIndex(builder, constants_, loop, loop.lower(), iteration));
    auto loop = loop_.as<AffineForOp>();
    MapBuilder maps(builder.context());
    // A constant trip count leaves just one lower bound that can win.
    AffineExpr lower = maps.add(pruneMax(composeAffineMapAndOperands(loop.lowerBound()))).front();
    AppliedMap index = maps.build({lower + maps.constant(iteration) * loop.step()});
    if (std::optional<int64_t> number = index.map.singleConstant())
      return constants_.index(loop_, *number);
    return named(createApply(builder, index));
  }

  /// Returns what the copy yields.
  std::vector<Value*> copyBody(Builder& builder, int64_t iteration, Value* index,
                               ValueRange carried) {
    map_.map(body_.argument(0), index);
    map_.map(body_.arguments().dropFront(), carried);
    for (Operation* op : originals_) notify(iteration, *builder.clone(*op, map_));
    return map_.lookup(body_.back()->operands());
  }

  void notify(int64_t iteration, Operation& op) const {
    if (options_.onCopy) options_.onCopy(static_cast<unsigned>(iteration), op);
  }

  Operation& loop_;
  Block& body_;
  bool usesIndex_ = body_.argument(0)->hasUses();
  ConstantPool& constants_;
  const UnrollOptions& options_;
  std::vector<Operation*> originals_;
  CloneMap map_;
};

/// Returns the remainder loops.
std::vector<Operation*> unrollAffineFor(AffineForOp loop, int64_t factor, ConstantPool& constants,
                                        const UnrollOptions& options) {
  std::vector<AffineForOp> remainders = splitOffRemainder(loop, factor);
  Context& context = loop->context();
  Unroller(*loop, constants, options).repeatBody(factor, [&](Builder& builder, int64_t copy) {
    AffineMap shifted = AffineMap::get(context, 1, 0, {affineDim(context, 0) + copy * loop.step()});
    return AffineApplyOp::create(builder, {shifted, {loop.inductionVariable()}})->result();
  });
  loop.setStep(loop.step() * factor);
  return mapToVector(remainders, [](AffineForOp remainder) { return remainder.op; });
}

std::vector<Operation*> unrollScfFor(ForOp loop, int64_t factor, ConstantPool& constants,
                                     const UnrollOptions& options) {
  ScfSplit split = splitOffRemainder(loop, factor, constants);
  Unroller(*loop, constants, options).repeatBody(factor, [&](Builder& builder, int64_t copy) {
    return advanceIndex(builder, constants, loop, loop.inductionVariable(), copy);
  });
  stepOverGroups(loop, factor, split, constants);
  if (!split.remainder) return {};
  return {split.remainder.op};
}

std::optional<Refusal> applyIfPlanned(const OrRefusal<UnrollPlan>& plan,
                                      const UnrollOptions& options) {
  if (!plan) return plan.failure();
  ConstantPool constants(options.topRegion);
  applyUnroll(*plan, constants, options);
  return std::nullopt;
}

/// Returns whether the loop was unrolled.
bool unrollInPass(const OrRefusal<UnrollPlan>& plan, const UnrollOptions& options,
                  ConstantPool& constants, PassContext& context) {
  if (!context.accepts("unroll", plan)) return false;
  Location loc = plan->loop->loc();
  if (plan->isFull)
    context.remarks.done(loc, "unrolled fully: {}", counted(plan->copies, "copy", "copies"));
  else
    context.remarks.done(loc, "unrolled by {}", plan->copies);
  applyUnroll(*plan, constants, options);
  return true;
}

}  // namespace

OrRefusal<UnrollPlan> planFullUnroll(Operation& loop) {
  if (std::optional<Refusal> refusal = checkUnrollableKind(loop)) return *refusal;
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  if (!trips) return unsupported(loop.loc(), "the trip count is not constant");
  auto copies = static_cast<int64_t>(std::min<uint64_t>(*trips, INT64_MAX));
  // A loop that does nothing leaves nothing, however long it is.
  if (loop.numResults() == 0 && unrolledBody(loop).front() == unrolledBody(loop).back()) copies = 0;
  return withRoomForCopies({&loop, copies, /*isFull=*/true});
}

OrRefusal<UnrollPlan> planUnroll(Operation& loop, int64_t factor, bool upToFactor) {
  if (std::optional<Refusal> refusal = checkUnrollableKind(loop)) return *refusal;
  if (factor < 1) return unsupported(loop.loc(), "the factor {} is not positive", factor);
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) {
    if (*trips < static_cast<uint64_t>(factor) && !upToFactor)
      return unprofitable(loop.loc(), "the loop runs {}, fewer than the factor {}",
                          counted(static_cast<int64_t>(*trips), "time"), factor);
    if (*trips <= static_cast<uint64_t>(factor)) return planFullUnroll(loop);
  }
  UnrollPlan plan = withRoomForCopies({&loop, factor, /*isFull=*/false});
  auto affine = loop.as<AffineForOp>();
  std::optional<Refusal> refusal =
      affine ? checkRemainderSplit(affine, factor) : checkRemainderSplit(loop.as<ForOp>(), factor);
  if (refusal) return *refusal;
  return plan;
}

OrRefusal<UnrollPlan> planPromotion(Operation& loop) {
  if (std::optional<Refusal> refusal = checkUnrollableKind(loop)) return *refusal;
  std::optional<uint64_t> trips = getConstantTripCount(loop);
  if (!trips) return unsupported(loop.loc(), "the loop is not known to run exactly once");
  if (*trips != 1) return unsupported(loop.loc(), "the loop runs {} times, not once", *trips);
  return UnrollPlan{&loop, 1, /*isFull=*/true};
}

void applyUnroll(const UnrollPlan& plan, ConstantPool& constants, const UnrollOptions& options) {
  Operation& loop = *plan.loop;
  if (plan.isFull) return Unroller(loop, constants, options).unrollFully(plan.copies);
  if (plan.copies == 1) return;
  auto affine = loop.as<AffineForOp>();
  std::vector<Operation*> remainders =
      affine ? unrollAffineFor(affine, plan.copies, constants, options)
             : unrollScfFor(loop.as<ForOp>(), plan.copies, constants, options);
  for (Operation* remainder : remainders)
    if (auto rest =
            options.unrollRemainder ? planFullUnroll(*remainder) : planPromotion(*remainder))
      applyUnroll(*rest, constants);
  if (OrRefusal<UnrollPlan> once = planPromotion(loop)) applyUnroll(*once, constants);
}

std::optional<Refusal> loopUnrollFull(Operation& loop, const UnrollOptions& options) {
  return applyIfPlanned(planFullUnroll(loop), options);
}

std::optional<Refusal> loopUnrollByFactor(Operation& loop, int64_t factor,
                                          const UnrollOptions& options) {
  return applyIfPlanned(planUnroll(loop, factor, options.unrollRemainder), options);
}

std::optional<Refusal> loopUnrollUpToFactor(Operation& loop, int64_t factor,
                                            const UnrollOptions& options) {
  return applyIfPlanned(planUnroll(loop, factor, /*upToFactor=*/true), options);
}

std::optional<Refusal> promoteIfSingleIteration(Operation& loop, const UnrollOptions& options) {
  return applyIfPlanned(planPromotion(loop), options);
}

int64_t promoteSingleIterationLoops(Operation& root) {
  // Outer loops go first: once the index of one is a constant, a loop inside may have one trip too.
  std::vector<Operation*> loops;
  walk(root, [&](Operation& op) {
    if (&op != &root && (op.is<AffineForOp>() || op.is<ForOp>())) loops.push_back(&op);
  });
  ConstantPool constants;
  int64_t promoted = 0;
  for (Operation* loop : loops) {
    if (getConstantTripCount(*loop) != 1U) continue;
    applyUnroll({loop, 1, /*isFull=*/true}, constants);
    ++promoted;
  }
  return promoted;
}

void unrollLoops(Operation& root, const UnrollPassOptions& options, PassContext& context) {
  ConstantPool constants;
  UnrollOptions each{.unrollRemainder = options.unrollRemainder};
  if (options.fullThreshold) {
    walkPostOrder(root, [&](Operation& op) {
      if (!op.is<AffineForOp>()) return;
      std::optional<uint64_t> trips = getConstantTripCount(op);
      bool isLong = trips > options.fullThreshold;
      unrollInPass(isLong ? unprofitable(op.loc(), "the loop runs {} times; the threshold is {}",
                                         *trips, *options.fullThreshold)
                          : planFullUnroll(op),
                   each, constants, context);
    });
    return;
  }
  bool shortLoopsToo = options.upToFactor || options.unrollRemainder || context.force;
  bool changed = true;
  for (int64_t round = 0; round < options.repetitions && changed; ++round) {
    changed = false;
    for (AffineForOp loop : gatherInnermostLoops(root)) {
      OrRefusal<UnrollPlan> plan = options.factor == -1
                                       ? planFullUnroll(*loop)
                                       : planUnroll(*loop, options.factor, shortLoopsToo);
      changed |= unrollInPass(plan, each, constants, context) && (plan->isFull || plan->copies > 1);
    }
  }
}

}  // namespace minir
