#include "transforms/locality/safe_box.h"

#include <algorithm>
#include <vector>

#include "analysis/dependence/domain.h"
#include "analysis/loops/index_range.h"
#include "ir/interfaces/loop_like.h"
#include "transforms/support/map_results.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// The maps of the plan that are evaluated.
std::vector<AppliedMap*> boundsOfPlan(StagingPlan& plan) {
  std::vector<AppliedMap*> bounds = {&plan.origin};
  for (SubscriptBox* box : {&plan.touched, plan.written ? &*plan.written : nullptr})
    for (size_t dim = 0; box && dim < box->size(); ++dim)
      bounds.insert(bounds.end(), {&(*box)[dim].lower, &(*box)[dim].upper});
  for (CopyGuard* guard : {&plan.guardIn, &plan.guardOut})
    for (AppliedMap& condition : *guard) bounds.push_back(&condition);
  return bounds;
}

/// Whether the only result of `bound` is beyond any buffer if `symbol` is far. `%n mod 4` is not.
bool growsWith(const AppliedMap& bound, Value* symbol) {
  IndexRanges supposed;
  for (Value* operand : bound.operands)
    supposed.assume(operand,
                    operand == symbol ? IndexRange{kFarIndex, kFarIndex * 2} : IndexRange{0, 0});
  IndexRange range = supposed.ofMax(bound);
  return range.least > INT32_MAX || range.most < INT32_MIN;
}

/// Whether `symbol` is in the bounds of a loop around one of the accesses, and only limits it. If
/// it `isAlone`, no other far value in the box's bound can cancel it, so it only limits that.
bool isMereLimit(Value* symbol, const StagingPlan& plan, bool isAlone) {
  for (Operation* access : plan.accesses) {
    Operation* nest = plan.first->block()->ancestorOf(access);
    for (Operation* op = access; op != nest;)
      if (op = op->parentOp(); contains(op->operands(), symbol))
        return (isAlone && isValidSymbol(symbol, affineScope(*nest))) || canClampBounds(*nest);
  }
  return false;
}

/// The bounds that may overflow, alone or when the length of the box is worked out from them.
std::vector<AppliedMap> findOverflowingBounds(StagingPlan& plan, IndexRanges& ranges) {
  std::vector<AppliedMap> found;
  for (const AppliedMap* bound : boundsOfPlan(plan))
    for (AffineExpr result : bound->map.results())
      if (ranges.of(result, *bound).mayOverflow) found.push_back(resultAlone(*bound, result));
  for (const SubscriptRange& range : plan.touched)
    for (AffineExpr lower : range.lower.map.results())
      for (AffineExpr upper : range.upper.map.results()) {
        AppliedMap start = resultAlone(range.lower, lower), end = resultAlone(range.upper, upper);
        MapBuilder maps(start.map.context());
        AffineExpr from = maps.add(start).front();
        if (ranges.mayOverflow(maps.build({maps.add(end).front() - from})))
          found.insert(found.end(), {start, end});
      }
  return found;
}

/// A far limit that a guard may overflow with, in a test of its remainder. Clamping would change
/// the outcome of that test.
Value* findUnclampableLimit(const StagingPlan& plan, IndexRanges& ranges) {
  for (const CopyGuard* guard : {&plan.guardIn, &plan.guardOut})
    for (const AppliedMap& condition : *guard)
      for (AffineExpr result : condition.map.results()) {
        AppliedMap test = resultAlone(condition, result);
        if (!ranges.mayOverflow(test)) continue;
        for (Value* operand : test.operands) {
          if (!ranges.of(operand).mayBeFar() || growsWith(test, operand)) continue;
          // Ranges do not see that terms cancel, so the two ends are tried exactly.
          for (int64_t end : {ranges.of(operand).least, ranges.of(operand).most}) {
            IndexRanges supposed;
            for (Value* each : test.operands)
              supposed.assume(each, each == operand ? IndexRange{end, end} : IndexRange{0, 0});
            if (supposed.mayOverflow(test)) return operand;
          }
        }
      }
  return nullptr;
}

}  // namespace

std::optional<Refusal> planSafeBox(StagingPlan& plan) {
  Operation& first = *plan.first;
  plan.newWork.loc = first.loc();
  std::vector<Value*> operands;
  for (const AppliedMap* bound : boundsOfPlan(plan))
    for (Value* operand : bound->operands)
      if (!isAffineInductionVariable(operand) && !contains(operands, operand))
        operands.push_back(operand);
  if (operands.empty()) return std::nullopt;

  // The old program looks at the bounds of the first loop, and at those around it.
  Domain lookedAt = Domain::around(first);
  if (first.is<LoopLike>()) lookedAt.enter(first.region());
  bool areAllReached = std::ranges::all_of(plan.accesses, [&](Operation* access) {
    return isCertainlyReached(*access, *first.block()->ancestorOf(access));
  });
  for (Value* operand : operands)
    if (!areAllReached && !lookedAt.system.variableOf(operand))
      plan.newWork.indices.push_back(operand);

  IndexRanges ranges(first);
  ranges.assumeEnds(first);
  if (Value* limit = findUnclampableLimit(plan, ranges))
    return unknown(first.loc(), "the test for whether to copy {} may overflow if {} is far from 0",
                   plan.buffer->label(), limit->label());
  for (const AppliedMap& bound : findOverflowingBounds(plan, ranges)) {
    std::vector<Value*> far;
    int numOffsets = 0;
    auto mayBeFar = [&](Value* operand) { return ranges.of(operand).mayBeFar(); };
    bool hasOneFar = std::ranges::count_if(bound.operands, mayBeFar) == 1;
    for (Value* operand : bound.operands) {
      if (!mayBeFar(operand) || !growsWith(bound, operand)) continue;
      bool isLimit = isMereLimit(operand, plan, hasOneFar);
      // A subscript that is computed shows that its own terms do not overflow.
      if (!isLimit && (areAllReached || !isValidSymbol(operand, affineScope(first)))) continue;
      numOffsets += isLimit ? 0 : 1;
      far.push_back(operand);
    }
    // Two far offsets may cancel, which they would no longer do once clamped.
    if (numOffsets > 1)
      return unknown(first.loc(), "a bound of the copy of {} may overflow if the loop does not run",
                     plan.buffer->label())
          .note(far.back()->loc(), "it adds up {} and {}", far.front()->label(),
                far.back()->label());
    for (Value* symbol : far)
      if (!contains(plan.farSymbols, symbol)) plan.farSymbols.push_back(symbol);
  }
  return std::nullopt;
}

void clampBox(StagingPlan& plan) {
  if (plan.farSymbols.empty()) return;
  IndexRanges ranges(*plan.first);
  ranges.assumeEnds(*plan.first);
  for (Value* symbol : plan.farSymbols) {
    Value* near = createClamp(Builder::before(*plan.first), symbol, ranges.of(symbol));
    for (AppliedMap* bound : boundsOfPlan(plan)) {
      MapBuilder maps(symbol->context());
      *bound = maps.build(mapToVector(bound->map.results(), [&](AffineExpr result) {
        AppliedMap alone = resultAlone(*bound, result);
        if (growsWith(alone, symbol)) std::ranges::replace(alone.operands, symbol, near);
        return maps.add(alone).front();
      }));
    }
  }
}

}  // namespace minir
