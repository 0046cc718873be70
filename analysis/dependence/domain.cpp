#include "analysis/dependence/domain.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/control_flow/region_graph.h"
#include "analysis/loops/index_range.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

/// A condition that joins more comparisons than this is not followed.
constexpr size_t kMostGuardComparisons = 16;

LinearExpr addDomainLoop(Domain& domain, Operation& op, Value* inductionVariable, int64_t step) {
  Variable variable = domain.system.set.addVariable();
  if (inductionVariable) domain.system.bind(variable, inductionVariable);
  domain.loops.push_back({&op, inductionVariable, variable, step});
  return LinearExpr::of(variable);
}

void addBoundedLoop(Domain& domain, Operation& op, Value* inductionVariable,
                    Span<LinearExpr> lowers, Span<LinearExpr> uppers, int64_t step) {
  Polyhedron& set = domain.system.set;
  LinearExpr variable = addDomainLoop(domain, op, inductionVariable, step);
  // A constant that means "no limit" would only make the set's arithmetic overflow.
  for (const LinearExpr& lower : lowers)
    if (lowers.size() == 1 || lower.asConstant().value_or(0) > -kFarIndex)
      set.addLessEqual(lower, variable);
  for (const LinearExpr& upper : uppers)
    if (uppers.size() == 1 || upper.asConstant().value_or(0) < kFarIndex)
      set.addLess(variable, upper);
  if (step > 1)
    set.addEqual(set.mod(variable - domain.system.extremum(lowers, /*isMax=*/true), step), 0);
  domain.isConditional |= step == 0;
}

void addLoopsOf(Domain& domain, Operation& op, const LoopLike& loop) {
  ValueRange variables = loop.inductionVariables(op);
  for (unsigned index = 0; index < variables.size(); ++index) {
    if (std::optional<LoopBoundMaps> bounds = loop.bounds(op, index)) {
      AffineSystem& system = domain.system;
      std::vector<LinearExpr> lowers = system.flatten(bounds->lower.map, bounds->lower.operands);
      addBoundedLoop(domain, op, variables[index], lowers,
                     system.flatten(bounds->upper.map, bounds->upper.operands),
                     std::max<int64_t>(bounds->step.constant().value_or(0), 0));
    } else {
      // Its variable may not even increase, so a counter gives the order.
      domain.system.set.addLessEqual(0, addDomainLoop(domain, op, nullptr, 1));
      domain.isConditional = true;
      return;
    }
  }
}

/// Requires all of `constraints` to hold or, for an else branch, one of them to fail.
void addGuard(AffineSystem& system, Span<LinearConstraint> constraints, bool holds) {
  std::vector<LinearConstraint> failures;
  for (const LinearConstraint& constraint : constraints) {
    if (holds) system.set.add(constraint);
    failures.push_back({-constraint.expr - 1});
    if (constraint.isEquality) failures.push_back({constraint.expr - 1});
  }
  if (!holds) system.addChoice(std::move(failures));
}

void addAffineGuard(AffineSystem& system, AffineIfOp guard, bool holds) {
  std::vector<LinearConstraint> constraints;
  for (LinearExpr& expr : system.flatten(guard.condition().asMap(), guard->operands()))
    constraints.push_back({std::move(expr), guard.condition().isEquality(constraints.size())});
  addGuard(system, constraints, holds);
}

/// The constraint that a signed comparison of integers stands for. `!=` gives that of `==`.
std::optional<LinearConstraint> comparisonOf(AffineSystem& system, Operation* op) {
  if (opcodeOf(op) != Opcode::CmpI || !op->operand(0)->type().isIntegerOrIndex() ||
      op->operand(0)->type().bitWidth() > 64 || intPredicate(*op) >= IntPredicate::Ult)
    return std::nullopt;
  LinearExpr excess = system.exprOf(op->operand(0));
  excess -= system.exprOf(op->operand(1));
  switch (intPredicate(*op)) {
    case IntPredicate::Sge: return LinearConstraint{excess};
    case IntPredicate::Sgt: return LinearConstraint{excess - 1};
    case IntPredicate::Sle: return LinearConstraint{-excess};
    case IntPredicate::Slt: return LinearConstraint{-excess - 1};
    default: return LinearConstraint{excess, true};
  }
}

/// Whether the op compares indices, or integers that count a loop. Comparing data tells nothing.
bool comparesIndices(Operation* op) {
  auto isIndexLike = [](Value* value) {
    Operation* owner = value->isBlockArgument() ? value->parentBlock()->parentOp() : nullptr;
    const LoopLike* loop = owner ? owner->as<LoopLike>() : nullptr;
    return value->type().isIndex() || (loop && contains(loop->inductionVariables(*owner), value));
  };
  return opcodeOf(op) == Opcode::CmpI && std::ranges::any_of(op->operands(), isIndexLike);
}

/// Returns false unless `condition` is a signed comparison of indices, or an `and` of some.
bool addComparisonGuard(AffineSystem& system, Value* condition, bool holds) {
  std::vector<Operation*> tests = {condition->definingOp()};
  for (size_t index = 0; index < tests.size() && tests.size() <= kMostGuardComparisons;) {
    Operation* op = tests[index];
    if (opcodeOf(op) != Opcode::AndI) {
      ++index;
      continue;
    }
    tests[index] = op->operand(0)->definingOp();
    tests.push_back(op->operand(1)->definingOp());
  }
  if (!std::ranges::all_of(tests, comparesIndices)) return false;
  std::vector<LinearConstraint> constraints;
  for (Operation* test : tests) {
    std::optional<LinearConstraint> constraint = comparisonOf(system, test);
    bool isNegated = intPredicate(*test) == IntPredicate::Ne;
    if (!constraint || (isNegated && tests.size() > 1)) return false;
    holds ^= isNegated;
    constraints.push_back(std::move(*constraint));
  }
  addGuard(system, constraints, holds);
  return true;
}

}  // namespace

void Domain::enter(Region& region) {
  if (loops.size() >= kDeepestNest) {
    isConditional = isTruncated = true;
    return;
  }
  Operation& op = *region.parentOp();
  const LoopLike* loop = op.as<LoopLike>();
  bool repeats = false;
  if (loop && &loop->loopBody(op) == &region && op.numRegions() == 1 &&
      (!loop->inductionVariables(op).empty() || loop->isParallel(op))) {
    addLoopsOf(*this, op, *loop);
  } else if (auto guard = op.as<AffineIfOp>()) {
    addAffineGuard(system, guard, region.index() == 0);
  } else if (auto branch = op.as<IfOp>()) {
    isConditional |= !addComparisonGuard(system, branch.condition(), region.index() == 0);
  } else if (!op.has(Trait::IsolatedFromAbove)) {
    repeats = isRepetitiveRegion(region);
    isConditional = true;
  }
  // Among several blocks, the counter counts the blocks that have run.
  if (repeats || !region.hasOneBlock()) {
    system.set.addLessEqual(0, addDomainLoop(*this, op, nullptr, 1));
    loops.back().countsBlocks = !repeats && !loop && op.numRegions() == 1;
    isConditional = true;
  }
}

Domain Domain::of(const Operation& op) {
  SmallVector<Region*> regions;
  for (Region* region = op.parentRegion(); region && regions.size() < kDeepestNest;
       region = region->parentRegion()) {
    regions.push_back(region);
    if (region->parentOp()->has(Trait::IsolatedFromAbove)) break;
  }
  Domain domain;
  domain.isConditional = regions.size() == kDeepestNest;
  for (size_t index = regions.size(); index-- > 0;) domain.enter(*regions[index]);
  return domain;
}

Domain Domain::around(const Operation& op) {
  Domain domain = of(op);
  domain.loops.clear();
  domain.isConditional = domain.isTruncated = false;
  return domain;
}

}  // namespace minir
