// `--lower-affine`: replaces the affine ops by those of `scf`, `memref` and `arith`.
//
//   affine.for %i = 0 to min(%n, 8) {        %end = arith.minsi %n, %c8
//     affine.load %A[%i + 1]           =>    scf.for %i = %c0 to %end step %c1 {
//   }                                          %next = arith.addi %i, %c1
//                                              memref.load %A[%next]
//                                            }
//
// A nest is lowered whole or not at all, since an affine op cannot use the index of an `scf.for`.
#include <optional>
#include <vector>

#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/prefetch.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/decomposable.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/lowering/lost_symbols.h"
#include "transforms/lowering/lower_vector_access.h"
#include "transforms/lowering/lowering.h"
#include "transforms/support/expand_affine.h"

namespace minir {
namespace {

/// `arith.constant` has no signed or unsigned integers.
bool hasStartConstant(AffineParallelOp loop, unsigned result) {
  Type type = loop->result(result)->type();
  return loop.reductionStart(result) && (!type.is<IntegerType>() || type.isSignlessInteger());
}

std::optional<Refusal> checkLowerable(Operation& op) {
  if (!op.isKnown() && op.name().starts_with("affine."))
    return unsupported(op.loc(), "`{}` is not known, and needs the loops around it to stay affine",
                       op.name());
  if (isAffineVectorAccess(op)) return checkVectorAccessLowerable(op);
  auto loop = op.as<AffineParallelOp>();
  for (unsigned i = 0; loop && i < op.numResults(); ++i)
    if (!hasStartConstant(loop, i))
      return unsupported(op.loc(), "there is no constant of type `{}` to start a reduction from",
                         op.result(i)->type());
  return std::nullopt;
}

/// Lowers one op. Regions are handed over as they are, so no op is moved or copied.
class AffineLowering {
 public:
  AffineLowering(Operation& op, ConstantPool& constants)
      : op_(op), constants_(constants), rewriter_(Builder::before(op)) {}

  void run() {
    if (auto apply = op_.as<AffineApplyOp>()) return replaceBy(expand(apply.applied()).front());
    if (auto min = op_.as<AffineMinOp>()) return replaceBy(smallest(min.applied()));
    if (auto max = op_.as<AffineMaxOp>()) return replaceBy(largest(max.applied()));
    if (auto load = op_.as<AffineLoadOp>())
      return replaceBy(*LoadOp::create(rewriter_, load.buffer(), expand(load.subscripts())));
    if (auto store = op_.as<AffineStoreOp>())
      return replaceBy(
          *StoreOp::create(rewriter_, store.value(), store.buffer(), expand(store.subscripts())));
    if (isAffineVectorAccess(op_))
      return replaceBy(
          lowerVectorAccess(rewriter_, op_, expand(op_.as<VectorAccess>()->lanes(op_).start)));
    if (auto hint = op_.as<AffinePrefetchOp>())
      return replaceBy(*PrefetchOp::create(rewriter_, hint, expand(hint.subscripts())));
    if (auto loop = op_.as<AffineForOp>()) return lowerFor(loop);
    if (auto guard = op_.as<AffineIfOp>()) return lowerIf(guard);
    if (auto loop = op_.as<AffineParallelOp>()) return lowerParallel(loop);
    if (auto start = op_.as<AffineDmaStartOp>()) return lowerDmaStart(start);
    if (auto wait = op_.as<AffineDmaWaitOp>())
      replaceBy(
          *DmaWaitOp::create(rewriter_, {wait.tag().buffer, expand(wait.tag())}, wait.count()));
  }

 private:
  Value* constant(int64_t value) { return constants_.index(op_, value); }
  std::vector<Value*> expand(const AppliedMap& applied) {
    return expandAffineMap(rewriter_, constants_, applied);
  }
  std::vector<Value*> expand(const Subscripted& access) {
    return expand(AppliedMap{access.map, toVector(access.operands)});
  }
  Value* combine(Opcode opcode, ValueRange values) {
    Value* combined = values.front();
    for (Value* value : values.dropFront())
      combined = createBinary(rewriter_, opcode, combined, value);
    return combined;
  }
  Value* smallest(const AppliedMap& applied) { return combine(Opcode::MinSI, expand(applied)); }
  Value* largest(const AppliedMap& applied) { return combine(Opcode::MaxSI, expand(applied)); }

  void replaceBy(Value* value) {
    // In a graph region or an unreachable block, an op may give nothing but its own result.
    if (value == op_.result()) value = createBinary(rewriter_, Opcode::AddI, value, constant(0));
    rewriter_.replace(op_, {value});
  }

  void replaceBy(Operation& lowered) {
    // A DMA keeps its maps among its attributes, and `memref`'s syntax has no place for others.
    if (!lowered.is<DmaStartOp>() && !lowered.is<DmaWaitOp>()) lowered.setAttrs(op_.attrs());
    for (Region& region : op_.regions()) {
      lowered.region(region.index()).clear();
      lowered.region(region.index()).takeBlocks(region);
    }
    rewriter_.replace(op_, lowered.results());
  }

  /// Puts a `Terminator` with the same operands in the place of the block's `affine.yield`.
  template <class Terminator>
  static Terminator replaceYield(Block& block) {
    Operation& yield = *block.back();
    Builder builder = Builder::before(yield);
    Terminator terminator = Terminator::create(builder, yield.operands());
    terminator->setAttrs(yield.attrs());
    yield.erase();
    return terminator;
  }

  void lowerFor(AffineForOp loop) {
    Value* lower = largest(loop.lowerBound());
    Value* upper = smallest(loop.upperBound());
    replaceYield<YieldOp>(loop.body());
    replaceBy(*ForOp::create(rewriter_, lower, upper, constant(loop.step()), loop.inits()));
  }

  void lowerIf(AffineIfOp guard) {
    std::vector<Value*> tests = expand(guard.constraints());
    for (unsigned i = 0; i < tests.size(); ++i) {
      IntPredicate predicate =
          guard.condition().isEquality(i) ? IntPredicate::Eq : IntPredicate::Sge;
      tests[i] = createCmpI(rewriter_, predicate, tests[i], constant(0));
    }
    if (tests.empty()) tests.push_back(constants_.integer(op_, op_.context().boolType(), 1));
    replaceYield<YieldOp>(guard.thenBlock());
    if (guard.hasElse()) replaceYield<YieldOp>(guard.elseBlock());
    replaceBy(*IfOp::create(rewriter_, combine(Opcode::AndI, tests), op_.results().types()));
  }

  void lowerParallel(AffineParallelOp loop) {
    std::vector<Value*> lowers;
    std::vector<Value*> uppers;
    std::vector<Value*> steps;
    for (unsigned i = 0; i < loop.numLoops(); ++i) {
      lowers.push_back(largest(loop.lowerBound(i)));
      uppers.push_back(smallest(loop.upperBound(i)));
      steps.push_back(constant(loop.step(i)));
    }
    // A nest of no loops runs once, but `scf.parallel` needs an index.
    if (loop.numLoops() == 0) {
      loop.body().addArgument(op_.context().indexType(), op_.loc());
      lowers = {constant(0)};
      uppers = steps = {constant(1)};
    }
    auto reduce = replaceYield<ReduceOp>(loop.body());
    std::vector<Value*> starts;
    for (unsigned i = 0; i < op_.numResults(); ++i) {
      starts.push_back(constants_.get(op_, loop.reductionStart(i)));
      Block& combiner = reduce.combiner(i);
      Builder builder = Builder::atEnd(combiner);
      ReduceReturnOp::create(builder, createReduction(builder, loop.reduction(i),
                                                      combiner.argument(0), combiner.argument(1)));
    }
    replaceBy(*ParallelOp::create(rewriter_, lowers, uppers, steps, starts));
  }

  void lowerDmaStart(AffineDmaStartOp start) {
    std::vector<Value*> source = expand(start.source());
    std::vector<Value*> target = expand(start.destination());
    std::vector<Value*> tag = expand(start.tag());
    replaceBy(*DmaStartOp::create(rewriter_, {start.source().buffer, source},
                                  {start.destination().buffer, target}, start.count(),
                                  {start.tag().buffer, tag}, start.afterTag().dropFront()));
  }

  Operation& op_;
  ConstantPool& constants_;
  Rewriter rewriter_;
};

}  // namespace

std::vector<Value*> expandAffineMap(Builder& builder, const AppliedMap& applied) {
  ConstantPool constants;
  return expandAffineMap(builder, constants, applied);
}

std::optional<Refusal> lowerAffineNest(Operation& nest, ConstantPool& constants) {
  std::optional<Refusal> refusal;
  walk(nest, [&](Operation& op) {
    refusal = checkLowerable(op);
    return refusal ? WalkAction::Stop : WalkAction::Continue;
  });
  if (!refusal) walkPostOrder(nest, [&](Operation& op) { AffineLowering(op, constants).run(); });
  return refusal;
}

void lowerAffine(Operation& root, Remarks& remarks) {
  decomposeOps(root, [](Operation& op) { return op.name().starts_with("affine."); });
  ConstantPool constants;
  walk(root, [&](Operation& nest) {
    if (&nest == &root || nest.has(Trait::AffineScope)) return WalkAction::Continue;
    if (std::optional<Refusal> refusal = lowerAffineNest(nest, constants))
      remarks.refused("lower", *refusal);
    return WalkAction::Skip;
  });
}

}  // namespace minir
