// Unroll-and-jam: an outer loop is unrolled, and the copies of each inner loop become one loop.
//
//   affine.for %i = 0 to 8 {              affine.for %i = 0 to 8 step 2 {
//     affine.for %j = 0 to %n {     =>      affine.for %j = 0 to %n {
//       func.call @visit(%i, %j)              func.call @visit(%i, %j)
//                                             func.call @visit(%i + 1, %j)
//
// Only iterations of one group change order, so a dependence of distance (2, -1) allows a factor of
// 2 and not of 3. An inner loop is shared if its bounds are the same for all copies, or can be made
// so by splitting off corners (jam_corners.h). It then carries the values of each copy. Of what the
// outer loop carries, a reduction is split into partial results; anything else goes from copy to
// copy, which it can only after the last shared loop.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/loop_nest.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/affine_compose.h"
#include "ir/walk.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/jam_corners.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/remainder.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// The shared loops cut each body into runs of ops, and a run is copied as a whole.
struct JamPlan {
  AffineForOp loop;
  int64_t factor = 1;
  OpSet sharedLoops;
  bool splitsCorners = false;
  /// For the shared loops whose bounds move.
  OpMap<SharedRange> sharedRanges;
  bool hasCorners = false;
  /// For the ops in the bodies of all those loops, a number that grows from run to run.
  OpMap<int64_t> runs;
  /// For each carried value that is split.
  std::vector<std::optional<Reduction>> reductions;
};

/// Finds the shared loops under `body`. `varying` holds the values that may differ between copies.
void findSharedLoops(Block& body, ValueSet& varying, JamPlan& plan) {
  auto varies = [&](ValueRange values) {
    return std::ranges::any_of(values, [&](Value* value) { return varying.contains(value); });
  };
  int64_t run = 0;
  for (Operation& op : body.ops()) {
    auto inner = op.as<AffineForOp>();
    bool isShared = inner && !varies(inner.lowerOperands()) && !varies(inner.upperOperands());
    if (inner && !isShared && plan.splitsCorners) {
      auto isVarying = [&](Value* value) { return varying.contains(value); };
      if (auto range = findSharedRange(inner, plan.loop, plan.factor, isVarying)) {
        plan.sharedRanges[&op] = std::move(*range);
        isShared = plan.hasCorners = true;
      }
    }
    plan.runs[&op] = isShared ? run + 1 : run;
    if (isShared) {
      run += 2;
      plan.sharedLoops.insert(&op);
      for (Value* carried : inner.carriedArguments()) varying.insert(carried);
      findSharedLoops(inner.body(), varying, plan);
    }
    if (op.numRegions() > 0 || varies(op.operands()) || !isMemoryEffectFree(op))
      for (Value* result : op.results()) varying.insert(result);
  }
}

std::optional<Refusal> planJammedCarriedValues(JamPlan& plan, PassContext& context) {
  AffineForOp loop = plan.loop;
  for (Value* carried : loop.carriedArguments()) {
    OrRefusal<Reduction> reduction = matchReorderable(loop, carried->index() - 1, context);
    plan.reductions.push_back(reduction ? std::optional(*reduction) : std::nullopt);
    if (reduction || context.force) continue;
    for (Use& use : carried->uses())
      if (plan.runs.lookup(loop.body().ancestorOf(use.owner())) != plan.runs.lookup(&loop.yield()))
        return reduction.failure();
  }
  return std::nullopt;
}

/// The group, then the run and the index of each shared loop. Ties keep their order, copy by copy.
/// A corner belongs to the run before or after its loop. The last piece is that in no corner.
std::vector<TimePiece> jammedTime(const JamPlan& plan, Operation& op, Domain& domain) {
  AffineSystem& system = domain.system;
  LinearExpr first = firstOfGroup(plan.loop, plan.factor, domain);
  auto inFirstCopy = [&](const AppliedMap& bound) {
    LinearExpr own = system.flatten(bound.map, bound.operands).front();
    return own + (first - domain.loopVariable(0)) * own.coefficient(domain.loops[0].variable);
  };
  std::vector<TimePiece> pieces;
  TimePiece shared{.time = {first}};
  auto addCorner = [&](const LinearExpr& marginOfShared, int64_t run) {
    pieces.push_back(shared);
    pieces.back().margins.push_back(-marginOfShared - 1);
    pieces.back().time.back() = run;
    shared.margins.push_back(marginOfShared);
  };
  for (Operation* around = plan.loop.body().ancestorOf(&op);;
       around = around->region().ancestorOf(&op)) {
    int64_t run = plan.runs.lookup(around);
    shared.time.emplace_back(run);
    if (around == &op || !plan.sharedLoops.contains(around)) break;
    LinearExpr index = system.exprOf(around->as<AffineForOp>().inductionVariable());
    if (const SharedRange* range = plan.sharedRanges.find(around)) {
      if (range->start) addCorner(index - inFirstCopy(*range->start), run - 1);
      if (range->end) addCorner(inFirstCopy(*range->end) - index - 1, run + 1);
    }
    shared.time.push_back(index);
  }
  pieces.push_back(std::move(shared));
  return pieces;
}

std::optional<Conflict> findReversedByJam(const JamPlan& plan, const Dependences& dependences) {
  // The cheaper question comes first: iterations that are a whole group apart keep their order.
  if (!dependences.findCarriedInMemory(*plan.loop, plan.factor - 1)) return std::nullopt;
  if (plan.hasCorners)
    return dependences.findReversedPiecewise(
        [&](Operation& op, Domain& domain) { return jammedTime(plan, op, domain); });
  return dependences.findReversedInMemory(
      [&](Operation& op, Domain& domain) { return jammedTime(plan, op, domain).back().time; });
}

OrRefusal<JamPlan> planJamOfLoops(AffineForOp loop, int64_t factor, bool splitsCorners,
                                  PassContext& context) {
  if (auto refusal = checkGroups(AnyForOp::of(*loop), factor)) return *refusal;
  JamPlan plan{.loop = loop, .factor = factor, .splitsCorners = splitsCorners};
  ValueSet varying;
  for (Value* argument : loop.body().arguments()) varying.insert(argument);
  findSharedLoops(loop.body(), varying, plan);
  if (plan.hasCorners)
    if (auto refusal = checkFarFromLimits(loop)) return *refusal;
  bool sharesLoops = plan.runs.lookup(&loop.yield()) > 0;
  for (Operation& op : loop.body().ops())
    if (!sharesLoops && op.is<AffineForOp>())
      return unsupported(loop.loc(), "the copies have no inner loop to share")
          .note(op.loc(), "the bounds of this one differ from copy to copy");
  if (std::optional<Refusal> refusal = planJammedCarriedValues(plan, context)) return *refusal;
  if (!sharesLoops || context.force) return plan;
  if (auto conflict = findReversedByJam(plan, Dependences(context.memory(), *loop)))
    return conflict->toRefusal(loop.loc());
  return plan;
}

/// Shares the loops whose bounds move too or, if that is refused, only the others.
OrRefusal<JamPlan> planJam(AffineForOp loop, int64_t factor, PassContext& context) {
  auto attempt = [&](bool splitsCorners) {
    return tryPlan(context, [&] { return planJamOfLoops(loop, factor, splitsCorners, context); });
  };
  OrRefusal<JamPlan> plan = attempt(/*splitsCorners=*/true);
  auto hasMovingBounds = [](AffineForOp inner) {
    return !inner.lowerBound().dims().empty() || !inner.upperBound().dims().empty();
  };
  if (plan || std::ranges::none_of(collect<AffineForOp>(loop.body()), hasMovingBounds)) return plan;
  OrRefusal<JamPlan> plain = attempt(/*splitsCorners=*/false);
  return plain ? std::move(plain) : std::move(plan);
}

class Jammer {
 public:
  explicit Jammer(const JamPlan& plan) : plan_(plan), copies_(plan.factor - 1) {}

  /// The trip count is a multiple of the factor. Returns the loop that replaces the plan's.
  AnyForOp jam(ConstantPool& constants) {
    std::vector<unsigned> split;
    for (unsigned position = 0; position < plan_.reductions.size(); ++position)
      (plan_.reductions[position] ? split : chained_).push_back(position);
    for (unsigned position : split) allowRegrouping(*plan_.reductions[position]);
    Value* first = splitOffAllCorners();
    // The first copy alone keeps the start value of a sum, which so counts once.
    AffineForOp loop = carryForEachCopy(plan_.loop, split, [&](CloneMap&, unsigned position) {
      const Reduction& reduction = *plan_.reductions[position];
      return isFloatExtremum(reduction) ? plan_.loop.inits()[position]
                                        : constants.get(*plan_.loop, reduction.identity);
    });
    defineIndices(loop);
    jamBody(loop, split, /*isOutermost=*/true);
    if (first) {
      finishCorners(loop, first, constants);
      first->definingOp()->erase();
    }
    Builder builder = Builder::after(*loop);
    for (unsigned position : split)
      joinPartialResults(builder, loop->result(position), *plan_.reductions[position]);
    return AnyForOp::of(*loop);
  }

 private:
  /// Returns a stand-in for the index of the first copy; or null, if there are no corners.
  Value* splitOffAllCorners() const {
    if (!plan_.hasCorners) return nullptr;
    Builder builder = Builder::before(*plan_.loop);
    Value* index = plan_.loop.inductionVariable();
    Value* first =
        AffineMinOp::create(builder, AppliedMap::constant(builder.context(), 0))->result();
    // Outer loops go first, so that their corners hold the inner ones whole.
    for (AffineForOp inner : collect<AffineForOp>(plan_.loop.body()))
      if (const SharedRange* range = plan_.sharedRanges.find(inner.op))
        splitOffCorners(inner, *range, index, first);
    return first;
  }

  AffineForOp carryForEachCopy(AffineForOp loop, Span<unsigned> positions,
                               FunctionRef<Value*(CloneMap&, unsigned position)> initOf) {
    std::vector<Value*> inits;
    for (CloneMap& copy : copies_)
      for (unsigned position : positions) inits.push_back(initOf(copy, position));
    unsigned next = loop->numResults();
    loop = carryMore(loop, inits);
    ValueRange carried = loop.carriedArguments();
    for (CloneMap& copy : copies_)
      for (unsigned position : positions) {
        carried[next]->setName(carried[position]->name());
        copy.map(carried[position], carried[next]);
        copy.map(loop->result(position), loop->result(next++));
      }
    return loop;
  }

  void defineIndices(AffineForOp loop) {
    Value* index = loop.inductionVariable();
    firstOriginal_ = loop.body().front();
    if (!index->hasUses()) return;
    Builder builder = Builder::atStart(loop.body());
    MapBuilder maps(builder.context());
    for (int64_t number = 1; CloneMap & copy : copies_) {
      copy.map(index, createApply(builder, maps.build({maps.dim(index) + number * loop.step()})));
      copy.lookup(index)->deriveName(index, std::to_string(number++));
    }
  }

  void jamInnerLoop(AffineForOp loop) {
    std::vector<unsigned> all =
        mapToVector(loop->results(), [](Value* result) { return result->index(); });
    auto initOf = [&](CloneMap& copy, unsigned position) {
      return copy.lookup(loop.inits()[position]);
    };
    jamBody(carryForEachCopy(loop, all, initOf), all, /*isOutermost=*/false);
  }

  /// `perCopy` are the positions of the values that each copy carries for itself.
  void jamBody(AffineForOp loop, Span<unsigned> perCopy, bool isOutermost) {
    std::vector<Operation*> run;
    Operation& yield = loop.yield();
    for (Operation* op = isOutermost ? firstOriginal_ : loop.body().front(); op != &yield;) {
      Operation& current = *std::exchange(op, op->next());
      if (!plan_.sharedLoops.contains(&current)) {
        run.push_back(&current);
        continue;
      }
      for (CloneMap& copy : copies_) copyRun(run, current, copy);
      run.clear();
      jamInnerLoop(current.as<AffineForOp>());
    }
    Span<unsigned> chained = isOutermost ? chained_ : Span<unsigned>();
    std::vector<Value*> yielded = toVector(yield.operands());
    for (CloneMap& copy : copies_) {
      for (unsigned position : chained)
        copy.map(loop.carriedArguments()[position], yielded[position]);
      copyRun(run, yield, copy);
      for (unsigned position : chained) yielded[position] = copy.lookup(yield.operand(position));
      for (unsigned position : perCopy) yielded.push_back(copy.lookup(yield.operand(position)));
    }
    yield.setOperands(yielded);
  }

  static void copyRun(Span<Operation*> run, Operation& end, CloneMap& copy) {
    Builder builder = Builder::before(end);
    for (Operation* op : run) builder.clone(*op, copy);
  }

  void joinPartialResults(Builder& builder, Value* first, const Reduction& reduction) {
    std::vector<Use*> uses;
    for (Use& use : first->uses()) uses.push_back(&use);
    Value* total = first;
    for (CloneMap& copy : copies_)
      total = combinePartialResults(builder, reduction, total, copy.lookup(first));
    for (Use* use : uses) use->set(total);
  }

  const JamPlan& plan_;
  std::vector<CloneMap> copies_;  // All but the first, which is the ops themselves.
  std::vector<unsigned> chained_;
  Operation* firstOriginal_ = nullptr;
};

void applyJam(const JamPlan& plan, ConstantPool& constants) {
  auto jam = [&] { return Jammer(plan).jam(constants); };
  runInGroups(AnyForOp::of(*plan.loop), plan.factor, constants,
              {.repeatBody = jam, .changesInnerBounds = plan.hasCorners});
}

std::optional<Refusal> unrollAndJam(AffineForOp loop, int64_t factor, bool upToFactor,
                                    ConstantPool& constants, PassContext& context) {
  OrRefusal<int64_t> copies =
      countCopies(loop.loc(), getConstantTripCount(loop), factor, upToFactor || context.force);
  if (!copies) return copies.failure();
  if (*copies < 2) return std::nullopt;
  OrRefusal<JamPlan> plan = planJam(loop, *copies, context);
  if (!plan) return plan.failure();
  context.remarks.done(loop.loc(), "unrolled and jammed by {}", *copies);
  commit(*loop, context, [&] { applyJam(*plan, constants); });
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> loopUnrollJamByFactor(AffineForOp loop, int64_t factor,
                                             PassContext& context) {
  ConstantPool constants;
  return unrollAndJam(loop, factor, /*upToFactor=*/false, constants, context);
}

std::optional<Refusal> loopUnrollJamUpToFactor(AffineForOp loop, int64_t factor,
                                               PassContext& context) {
  ConstantPool constants;
  return unrollAndJam(loop, factor, /*upToFactor=*/true, constants, context);
}

void unrollAndJamLoops(Operation& root, int64_t factor, PassContext& context) {
  ConstantPool constants;
  for (AffineForOp loop : gatherOutermostLoops(root))
    if (auto refusal = unrollAndJam(loop, factor, /*upToFactor=*/false, constants, context))
      context.remarks.refused("jam", *refusal);
}

}  // namespace minir
