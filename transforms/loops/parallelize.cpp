// Parallelizing: a loop that carries no dependence becomes an `affine.parallel`.
//
//   %r = affine.for %i = 0 to 8 iter_args(%sum = %x) {     %p = affine.parallel (%i) = (0) to (8)
//     %v = affine.load %A[%i]                                    reduce ("addi") {
//     %next = arith.addi %sum, %v                     =>     %v = affine.load %A[%i]
//     affine.yield %next                                     affine.yield %v
//   }                                                      }
//                                                          %r = arith.addi %x, %p
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"
#include "transforms/loops/carried_values.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/loops/privatize.h"
#include "transforms/support/commit.h"
#include "transforms/support/constant_pool.h"

namespace minir {
namespace {

/// Each question goes through all accesses of its analysis, so only a small nest shares one.
constexpr int64_t kMostOpsOfSharedAnalysis = 1000;

struct ParallelizePlan {
  AffineForOp loop;
  std::vector<Reduction> reductions;
};

/// Whether a sum that starts from `init` can never be -0.0, which only -0.0 + -0.0 gives.
bool neverSumsToNegativeZero(Value* init, Value* sum) {
  // The running value of an outer loop is fit if that loop's own start is, and only `sum` renews
  // it.
  while (init->isBlockArgument() && init->index() > 0) {
    auto outer = init->parentBlock()->parentOp()->as<AffineForOp>();
    if (!outer || outer.yield().operand(init->index() - 1) != sum) return false;
    sum = outer->result(init->index() - 1);
    init = outer.inits()[init->index() - 1];
  }
  auto start = constantValue(init).as<FloatAttr>();
  return start && (start.value() != 0 || !std::signbit(start.value()));
}

/// `affine.parallel` starts a sum from +0.0, so it cannot give -0.0.
std::optional<Refusal> checkSignOfZero(AffineForOp loop, unsigned position,
                                       const Reduction& reduction) {
  auto ignoresSign = [](CombinerUse link) { return hasFlag(*link.op, FastMath::NoSignedZeros); };
  if (reduction.kind != ReductionKind::AddF ||
      std::ranges::any_of(reduction.combiners, ignoresSign) ||
      neverSumsToNegativeZero(loop.inits()[position], loop->result(position)))
    return std::nullopt;
  return unsupported(loop.loc(),
                     "`affine.parallel` starts a sum from +0.0, and this one may be -0.0")
      .note(reduction.combiners.front().op->loc(), "this op lacks `fastmath<nsz>`");
}

/// `nest` is the pass's analysis of a nest that holds the loop, if it has one.
OrRefusal<ParallelizePlan> planParallelize(AffineForOp loop, const Dependences* nest,
                                           PassContext& context) {
  OrRefusal<std::vector<Reduction>> reductions = matchAllReorderable(loop, context);
  if (!reductions) return reductions.failure();
  if (!context.force) {
    std::optional<Conflict> conflict =
        nest ? nest->findCarriedInMemory(*loop)
             : Dependences(context.memory(), *loop).findCarriedInMemory(*loop);
    // Nobody reads the reason of a refusal that is only counted.
    bool isRead = !nest || context.remarks.wantsRefusal();
    if (conflict) return isRead ? conflict->toRefusal(loop.loc()) : illegal(loop.loc(), "");
  }
  for (const Reduction& reduction : *reductions)
    if (Type type = reduction.reduced->type(); !canReduce(*reduction.kind, type))
      return unsupported(loop.loc(), "`affine.parallel` cannot reduce `{}` with \"{}\"", type,
                         reductionName(*reduction.kind));
  for (unsigned position = 0; position < reductions->size() && !context.force; ++position)
    if (auto refusal = checkSignOfZero(loop, position, (*reductions)[position])) return *refusal;
  return ParallelizePlan{loop, std::move(*reductions)};
}

/// Makes the body yield only what its own iteration adds to a reduction.
void startAfresh(AffineForOp loop, Value* carried, const Reduction& reduction,
                 ConstantPool& constants) {
  auto [first, carriedOperand] = reduction.combiners.front();
  if (first->operand(carriedOperand) != carried)
    return carried->replaceAllUsesWith(constants.get(*loop, reduction.identity));
  first->result()->replaceAllUsesWith(first->operand(1 - carriedOperand));
  first->erase();
}

void applyParallelize(const ParallelizePlan& plan, ConstantPool& constants, PassContext& context) {
  AffineForOp loop = plan.loop;
  context.remarks.done(loop.loc(), "made {} parallel", loop.inductionVariable()->label());
  Rewriter rewriter = Builder::before(*loop);
  auto kinds =
      mapToVector(plan.reductions, [](const Reduction& reduction) { return *reduction.kind; });
  auto parallel = AffineParallelOp::create(rewriter, {loop.lowerBound()}, {loop.upperBound()},
                                           {loop.step()}, kinds, loop->results().types());
  parallel->setAttrs(loop->attrs());
  std::vector<Value*> results;
  for (unsigned position = 0; const Reduction& reduction : plan.reductions) {
    allowRegrouping(reduction);
    results.push_back(combinePartialResults(rewriter, reduction, loop.inits()[position],
                                            parallel->result(position)));
    results.back()->setName(Name());
    startAfresh(loop, loop.carriedArguments()[position++], reduction, constants);
  }
  for (unsigned argument = loop->numResults(); argument > 0; --argument)
    loop.body().eraseArgument(argument);
  parallel->region().clear();
  parallel->region().takeBlocks(loop->region());
  rewriter.replace(*loop, results);
}

int64_t countParallelAround(AffineForOp loop, const OpSet& planned) {
  int64_t count = 0;
  for (Operation* op = loop->parentOp(); op && !op->has(Trait::AffineScope); op = op->parentOp())
    count += op->is<AffineParallelOp>() || planned.contains(op) ? 1 : 0;
  return count;
}

std::vector<ParallelizePlan> planParallelNest(AffineForOp outermost,
                                              const ParallelizeOptions& options,
                                              PassContext& context) {
  std::optional<Dependences> nest;
  if (!context.force && countOps(*outermost) <= kMostOpsOfSharedAnalysis)
    nest = withoutRelying(context, [&] { return Dependences(context.memory(), *outermost); });
  std::vector<ParallelizePlan> plans;
  OpSet planned;
  for (AffineForOp loop : collect<AffineForOp>(*outermost)) {
    if (countParallelAround(loop, planned) >= options.maxNested) continue;
    uint64_t revision = loop->context().revision();
    auto plan = planOrPrivatize(*loop, context, [&]() -> OrRefusal<ParallelizePlan> {
      bool isShared = nest && context.memory().takenAsPrivate.empty();
      OrRefusal<ParallelizePlan> legal =
          planParallelize(loop, isShared ? &*nest : nullptr, context);
      if (!legal || loop->numResults() == 0 || options.parallelReductions) return legal;
      return unsupported(
          loop.loc(), "the loop carries a reduction, which needs the option `parallel-reductions`");
    });
    if (loop->context().revision() != revision) nest.reset();  // A temporary has become private.
    if (!context.accepts("parallelize", plan)) continue;
    planned.insert(loop.op);
    plans.push_back(std::move(*plan));
  }
  return plans;
}

}  // namespace

std::optional<Refusal> affineParallelize(AffineForOp loop, PassContext& context) {
  OrRefusal<ParallelizePlan> plan =
      planOrPrivatize(*loop, context, [&] { return planParallelize(loop, nullptr, context); });
  if (!plan) return plan.failure();
  ConstantPool constants;
  commit(*loop, context, [&] { applyParallelize(*plan, constants, context); });
  return std::nullopt;
}

void parallelizeLoops(Operation& root, const ParallelizeOptions& options, PassContext& context) {
  ConstantPool constants;
  commit(root, context, [&] {
    for (AffineForOp outermost : gatherOutermostLoops(root))
      for (const ParallelizePlan& plan : planParallelNest(outermost, options, context))
        context.memory().changeWithin(*plan.loop,
                                      [&] { applyParallelize(plan, constants, context); });
  });
}

}  // namespace minir
