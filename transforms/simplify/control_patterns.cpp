// Removing control flow that decides nothing: constant conditions, loops of no trip or of one, and
// values that a loop or conditional only hands through.
//
//   %r = scf.for ... iter_args(%b = %buffer) {        scf.for ... {
//     fill(%b)                                  =>      fill(%buffer)
//     scf.yield %b                                    }
//   }
#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/loops/trip_count.h"
#include "ir/constants.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/loops/any_for.h"
#include "transforms/simplify/patterns.h"
#include "transforms/support/affine_validity.h"

namespace minir {
namespace {

bool canInline(Block& block) {
  return std::ranges::all_of(block.parentOp()->results(), [&](Value* result) {
    return canStandIn(block.back()->operand(result->index()), result);
  });
}

/// Replaces a conditional by the one of its regions that is known to run, or by nothing.
bool inlineChosenRegion(Operation& op, Rewriter& rewriter) {
  auto ways = op.as<RegionBranch>()->feasibleSuccessors(op, BranchPoint::parent());
  if (ways.size() != 1) return false;
  Region* chosen = ways.front().region;
  if (chosen && (!chosen->hasOneBlock() || !canInline(chosen->front()))) return false;
  rewriter.replace(op, chosen ? rewriter.inlineBlock(chosen->front(), {}) : std::vector<Value*>());
  return true;
}

bool inlineExecuteRegion(ExecuteRegionOp execute, Rewriter& rewriter) {
  return !execute.isNoInline() && execute.body().front().back()->is<YieldOp>() &&
         inlineChosenRegion(*execute, rewriter);
}

/// An `scf.while` whose test is false runs its first region once.
bool inlineFinishedWhile(WhileOp loop, Rewriter& rewriter) {
  if (constantInteger(loop.condition().condition()) != 0) return false;
  std::vector<Value*> passed = rewriter.inlineBlock(loop.before(), loop.inits());
  rewriter.replace(*loop, ValueRange(passed).dropFront());
  return true;
}

bool eraseEmptyElse(Operation& branch, Rewriter& rewriter) {
  Region& otherwise = branch.region(1);
  if (branch.numResults() > 0 || otherwise.empty() || otherwise.front().front()->next())
    return false;
  rewriter.erase(*otherwise.front().back());
  otherwise.clear();
  return true;
}

bool eraseHoldingAssert(AssertOp check, Rewriter& rewriter) {
  if (constantInteger(check.condition()).value_or(0) == 0) return false;
  rewriter.erase(*check);
  return true;
}

bool eraseLoopOfNoTrips(Operation& loop, Rewriter& rewriter) {
  ValueRange inits = loop.as<LoopLike>()->inits(loop);
  if (inits.size() != loop.numResults() || getConstantTripCount(loop) != 0U) return false;
  rewriter.replace(loop, inits);
  return true;
}

bool inlineLoopOfOneTrip(Operation& op, Rewriter& rewriter) {
  AnyForOp loop = AnyForOp::of(op);
  if (getConstantTripCount(op) != 1U || !canInline(loop.body())) return false;
  auto affine = op.as<AffineForOp>();
  if (affine && affine.lowerMap().numResults() != 1) return false;
  Value* index = affine ? createApply(rewriter, affine.lowerBound()) : op.as<ForOp>().lower();
  loop.replaceByBody(rewriter, index, loop.inits());
  return true;
}

/// The elements at the positions that are `kept`.
std::vector<Value*> keptValues(ValueRange values, Span<unsigned> kept) {
  return mapToVector(kept, [&](unsigned position) { return values[position]; });
}

/// Rebuilds `op` with only some results. The operands and block arguments are already in order.
void keepOnlyResults(Operation& op, Span<unsigned> kept, Rewriter& rewriter) {
  for (Region& region : op.regions()) {
    Operation& yield = *region.front().back();
    yield.setOperands(keptValues(yield.operands(), kept));
    rewriter.modified(yield);
  }
  std::vector<Value*> results = keptValues(op.results(), kept);
  Operation* twin = rewriter.rebuild(op, op.operands(), ValueRange(results).types());
  for (Value* result : twin->results()) {
    result->setName(results[result->index()]->name());
    rewriter.replaceAllUses(results[result->index()], result);
  }
  rewriter.erase(op);
}

/// Drops the results that are unused, or the same either way.
bool dropNeedlessResults(Operation& branch, Rewriter& rewriter) {
  std::vector<unsigned> kept;
  for (Value* result : branch.results()) {
    auto yieldedBy = [&](unsigned region) {
      return branch.region(region).front().back()->operand(result->index());
    };
    if (yieldedBy(0) == yieldedBy(1) && canStandIn(yieldedBy(0), result))
      rewriter.replaceAllUses(result, yieldedBy(0));
    if (result->hasUses()) kept.push_back(result->index());
  }
  if (kept.size() == branch.numResults()) return false;
  keepOnlyResults(branch, kept, rewriter);
  return true;
}

/// Drops the carried values that never change, or that nothing looks at.
bool dropNeedlessCarriedValues(Operation& loop, Rewriter& rewriter) {
  Block& body = loop.region().front();
  ValueRange inits = loop.as<LoopLike>()->inits(loop);
  std::vector<unsigned> kept;
  for (unsigned i = 0; i < inits.size(); ++i) {
    Value* argument = body.argument(i + 1);
    Value* yielded = body.back()->operand(i);
    if (yielded == argument || yielded == inits[i]) {
      rewriter.replaceAllUses(argument, inits[i]);
      rewriter.replaceAllUses(loop.result(i), inits[i]);
    } else if (!loop.encloses(yielded) && getConstantTripCount(loop) > 0U &&
               canStandIn(yielded, loop.result(i))) {
      rewriter.replaceAllUses(loop.result(i), yielded);
    }
    if (argument->hasUses() || loop.result(i)->hasUses()) kept.push_back(i);
  }
  if (kept.size() == inits.size()) return false;
  for (unsigned i = inits.size(); i-- > 0;)
    if (!std::ranges::binary_search(kept, i)) body.eraseArgument(i + 1);
  if (auto affine = loop.as<AffineForOp>())
    affine.setInits(keptValues(inits, kept));
  else
    loop.replaceOperands(loop.numOperands() - inits.size(), inits.size(), keptValues(inits, kept));
  keepOnlyResults(loop, kept, rewriter);
  return true;
}

}  // namespace

void addControlFlowPatterns(PatternSet& patterns) {
  patterns.add<IfOp, AffineIfOp, IndexSwitchOp>(inlineChosenRegion);
  patterns.add<ExecuteRegionOp>(inlineExecuteRegion);
  patterns.add<WhileOp>(inlineFinishedWhile);
  patterns.add<AssertOp>(eraseHoldingAssert);
  patterns.add<IfOp, AffineIfOp>(dropNeedlessResults);
  patterns.add<IfOp, AffineIfOp>(eraseEmptyElse);
  patterns.add<ForOp, AffineForOp, ParallelOp, AffineParallelOp>(eraseLoopOfNoTrips);
  patterns.add<ForOp, AffineForOp>(inlineLoopOfOneTrip);
  patterns.add<ForOp, AffineForOp>(dropNeedlessCarriedValues);
}

}  // namespace minir
