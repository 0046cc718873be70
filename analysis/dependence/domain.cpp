#include "analysis/dependence/domain.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/control_flow/region_graph.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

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
  for (const LinearExpr& lower : lowers) set.addLessEqual(lower, variable);
  for (const LinearExpr& upper : uppers) set.addLess(variable, upper);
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

/// Returns false unless `condition` is a signed comparison of indices.
bool addComparisonGuard(AffineSystem& system, Value* condition, bool holds) {
  Operation* op = condition->definingOp();
  if (opcodeOf(op) != Opcode::CmpI || !op->operand(0)->type().is<IndexType>() ||
      intPredicate(*op) >= IntPredicate::Ult)
    return false;
  LinearExpr excess = system.exprOf(op->operand(0));
  excess -= system.exprOf(op->operand(1));
  switch (intPredicate(*op)) {
    case IntPredicate::Eq: addGuard(system, {{excess, true}}, holds); break;
    case IntPredicate::Ne: addGuard(system, {{excess, true}}, !holds); break;
    case IntPredicate::Sge: addGuard(system, {{excess}}, holds); break;
    case IntPredicate::Slt: addGuard(system, {{excess}}, !holds); break;
    case IntPredicate::Sle: addGuard(system, {{-excess}}, holds); break;
    default: addGuard(system, {{-excess}}, !holds); break;
  }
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
