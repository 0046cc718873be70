#include "transforms/support/old_version.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/loops/index_range.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "transforms/support/conditions.h"
#include "transforms/support/control_maps.h"

namespace minir {
namespace {

/// The loops from `nest` down to `op`, which is not among them, if it can be worked out in front of
/// the nest whether their first trips get to `op`.
std::optional<std::vector<AffineForOp>> findPlainPath(Operation& nest, Operation& op) {
  std::vector<AffineForOp> path;
  for (Operation* around = &op; around != &nest;) {
    around = around->parentOp();
    if (!around->is<AffineForOp>()) return std::nullopt;
    for (const AppliedMap& map : controlMapsOf(*around)) {
      // An inner bound may divide by a value that is 0 while it is not reached.
      if (around != &nest && !std::ranges::all_of(map.map.results(), isPureAffine))
        return std::nullopt;
      for (Value* operand : map.operands)
        if (nest.encloses(operand) ? !isAffineInductionVariable(operand)
                                   : !isValidSymbol(operand, affineScope(nest)))
          return std::nullopt;
    }
    path.insert(path.begin(), around->as<AffineForOp>());
  }
  return path;
}

/// `value` if each loop of `path` makes its first trip, and otherwise the largest index.
Value* createIfReached(Builder& builder, Span<AffineForOp> path, Value* value) {
  CloneMap firstTrip;
  std::vector<Value*> tests;
  for (AffineForOp loop : path) {
    std::vector<AppliedMap> bounds = controlMapsOf(*loop);
    for (AppliedMap& bound : bounds) bound.operands = firstTrip.lookup(bound.operands);
    Value *start = createMax(builder, bounds[0]), *end = createMin(builder, bounds[1]);
    firstTrip.map(loop.inductionVariable(), start);
    tests.push_back(createCmpI(builder, IntPredicate::Slt, start, end));
  }
  // The outermost test comes last, since it says whether the others mean anything.
  Value *seen = value, *far = indexConstant(builder, INT64_MAX);
  for (size_t depth = tests.size(); depth-- > 0;)
    seen = createSelect(builder, tests[depth], seen, far);
  seen->deriveName(value, "seen");
  return seen;
}

/// What the test of `choice` may look at in place of `operand`. An inner bound may be unset while
/// the old nest does not get to it; it then counts as far, so that the old nest runs.
Value* createTestedOperand(AffineIfOp choice, Value* operand, UnsetValues& unset) {
  if (!unset.mayBeUnset(operand) && !mayHaveOverflowed(operand, *choice)) return operand;
  auto looksAtOperand = [&](Operation& op) {
    return std::ranges::any_of(controlMapsOf(op), [&](const AppliedMap& map) {
      return std::ranges::any_of(map.map.results(),
                                 [&](AffineExpr result) { return exprUses(result, map, operand); });
    });
  };
  for (Operation* around = choice->parentOp(); around; around = around->parentOp())
    if (looksAtOperand(*around)) return operand;
  Operation& old = *choice.elseBlock().front();
  std::optional<std::vector<AffineForOp>> shortest;
  walk(old, [&](Operation& op) {
    if (!looksAtOperand(op)) return;
    std::optional<std::vector<AffineForOp>> path = findPlainPath(old, op);
    if (path && (!shortest || path->size() < shortest->size())) shortest = std::move(path);
  });
  auto certainlyRuns = [](AffineForOp loop) {
    return loop.hasConstantBounds() && *loop.constantLower() < *loop.constantUpper();
  };
  if (shortest && std::ranges::all_of(*shortest, certainlyRuns)) return operand;
  Builder builder = Builder::before(*choice);
  if (!shortest || !isValidSymbol(operand, affineScope(*choice)))
    return indexConstant(builder, INT64_MAX);
  return createIfReached(builder, *shortest, operand);
}

}  // namespace

AffineIfOp keepOldVersion(Operation& nest) {
  Builder builder = Builder::before(nest);
  auto choice = AffineIfOp::create(builder, IntegerSet::get(nest.context(), 0, 0, {}, {}), {},
                                   nest.results().types(), /*withElse=*/true);
  CloneMap map;
  replaceByContainer(*builder.clone(nest, map), *choice, choice.elseBlock());
  replaceByContainer(nest, *choice, choice.thenBlock());
  walk(choice.elseBlock(), [](Operation& op) {
    if (const LoopLike* loop = op.as<LoopLike>())
      for (Value* index : loop->inductionVariables(op)) index->deriveName(index, "far");
  });
  return choice;
}

// A quotient of -1 or 0 is a test that cannot overflow itself.
void requireNearOperands(AffineIfOp choice, ValueRange operands, UnsetValues& unset) {
  MapBuilder maps(choice->context());
  std::vector<AffineExpr> margins;
  for (Value* untested : operands) {
    Value* operand = createTestedOperand(choice, untested, unset);
    bool isSymbol = isValidSymbol(operand, affineScope(*choice));
    AffineExpr quotient =
        floorDiv(isSymbol ? maps.symbol(operand) : maps.dim(operand), kFarIndex / 2);
    append(margins, Span<AffineExpr>{quotient + 1, -quotient});
  }
  requireNonNegative(choice, maps.build(margins));
}

}  // namespace minir
