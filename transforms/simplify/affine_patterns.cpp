// Simplifying the maps and sets of affine ops, wherever an op keeps them.
//
//   %j = affine.apply (d0) -> (d0 * 4 + 1)(%i)
//   affine.load %A[%j floordiv 4 + %c2]              =>     affine.load %A[%i + 2]
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/dependence/affine_system.h"
#include "ir/dialects/affine_compose.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/simplify/patterns.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

using MapSimplifier = FunctionRef<AppliedMap(const AppliedMap&)>;

bool usesApply(const AppliedMap& applied) {
  return std::ranges::any_of(applied.operands,
                             [](Value* value) { return value->definedBy<AffineApplyOp>().op; });
}

/// Composes all the way or not at all. Otherwise each visit would swallow more of a long chain.
AppliedMap composeIfShort(const AppliedMap& applied) {
  if (usesApply(applied))
    if (AppliedMap composed = composeAffineMapAndOperands(applied); !usesApply(composed))
      return composed;
  return canonicalizeMapAndOperands(applied);
}

/// The terms of a sum in the order in which they are added, each with its factor. That of a
/// constant is its value.
void appendSummands(AffineExpr expr, std::vector<std::pair<AffineExpr, int64_t>>& terms) {
  if (expr.kind() == NodeKind::Add) {
    appendSummands(expr.lhs(), terms);
    appendSummands(expr.rhs(), terms);
  } else if (expr.kind() == NodeKind::Mul && expr.rhs().isConstant()) {
    terms.emplace_back(expr.lhs(), expr.rhs().value());
  } else {
    terms.emplace_back(expr, expr.isConstant() ? expr.value() : 1);
  }
}

/// Front ends pass the largest index for "no limit". Then `n - (m - t)` is fine for t <= m, but its
/// normal form `t + n - m` overflows on the way. So does `n * 2 - m * 2`, from `(n - m) * 2`. This
/// looks for a sum that takes such a value further from zero before a later term brings it back.
bool mayOvershoot(AffineExpr expr, const AppliedMap& applied) {
  auto mayBeHuge = [&](AffineExpr term) {
    if (term.isBinary() || term.isConstant()) return false;
    Value* value =
        (term.kind() == NodeKind::Dim ? applied.dims() : applied.symbols())[term.position()];
    return !isAffineInductionVariable(value) && !value->definedBy<ShapeQuery>();
  };
  std::vector<std::pair<AffineExpr, int64_t>> terms;
  appendSummands(expr, terms);
  for (int64_t sign : {1, -1}) {
    bool hasHuge = false;
    int weight = 0;
    for (auto [term, factor] : terms) {
      if ((factor > 0) != (sign > 0)) {
        if (hasHuge && weight > 1) return true;
        continue;
      }
      hasHuge |= mayBeHuge(term);
      weight += factor == sign ? 1 : 2;
    }
  }
  return std::ranges::any_of(terms, [&](const auto& term) {
    return term.first.isBinary() && mayOvershoot(term.first.lhs(), applied);
  });
}

/// For a map whose results may be large. A subscript is small, as it has to be in bounds.
AppliedMap simplifyUnlessItOvershoots(const AppliedMap& applied, MapSimplifier simplify) {
  AppliedMap simple = simplify(applied);
  auto overshoots = [](const AppliedMap& map) {
    return std::ranges::any_of(map.map.results(),
                               [&](AffineExpr result) { return mayOvershoot(result, map); });
  };
  if (simple.map == applied.map && simple.operands == applied.operands) return simple;
  return overshoots(simple) && !overshoots(applied) ? applied : simple;
}

/// Whether no operands at all can meet the constraints.
bool isEmptySet(IntegerSet set, ValueRange operands) {
  AffineSystem system;
  // The system would otherwise look at how they are computed, and assume that nothing wraps.
  for (Value* operand : operands) system.bind(system.set.addVariable(), operand);
  std::vector<LinearExpr> constraints = system.flatten(set.asMap(), operands);
  for (unsigned i = 0; i < constraints.size(); ++i)
    system.set.add({constraints[i], set.isEquality(i)});
  return system.set.isEmpty() == Answer::Yes;
}

/// Drops constraints that repeat or always hold. What remains of a set that has all points is
/// `0 == 0`, and of one that has none, `1 == 0`.
void simplifyCondition(AffineIfOp guard, MapSimplifier simplify) {
  Context& context = guard->context();
  AppliedMap constraints = simplify(guard.constraints());
  IntegerSet set = guard.condition().withMap(constraints.map);
  std::vector<AffineExpr> kept;
  std::vector<int64_t> equalities;
  for (unsigned i = 0; i < set.constraints().size(); ++i) {
    AffineExpr expr = set.constraints()[i];
    bool isNeeded =
        !expr.isConstant() || (set.isEquality(i) ? expr.value() != 0 : expr.value() < 0);
    for (size_t k = 0; k < kept.size(); ++k)
      isNeeded &= kept[k] != expr || equalities[k] < set.equalities()[i];
    if (!isNeeded) continue;
    kept.push_back(expr);
    equalities.push_back(set.equalities()[i]);
  }
  if (kept.empty() || isEmptySet(set, constraints.operands)) {
    AffineExpr verdict = affineConstant(context, kept.empty() ? 0 : 1);
    return guard.setCondition(IntegerSet::get(context, 0, 0, {verdict}, {1}), {});
  }
  guard.setCondition(IntegerSet::get(context, set.numDims(), set.numSymbols(), kept, equalities),
                     constraints.operands);
}

void simplifyParallelBounds(AffineParallelOp loop, MapSimplifier simplify) {
  std::vector<AppliedMap> lowers;
  std::vector<AppliedMap> uppers;
  for (unsigned i = 0; i < loop.numLoops(); ++i) {
    lowers.push_back(pruneMax(simplify(loop.lowerBound(i))));
    uppers.push_back(pruneMin(simplify(loop.upperBound(i))));
  }
  loop.setBounds(lowers, uppers);
}

void simplifyMaps(Operation& op, MapSimplifier simplifySubscripts) {
  auto simplify = [&](const AppliedMap& applied) {
    return simplifyUnlessItOvershoots(applied, simplifySubscripts);
  };
  if (auto apply = op.as<AffineApplyOp>()) {
    apply.setApplied(simplify(apply.applied()));
  } else if (auto min = op.as<AffineMinOp>()) {
    min.setApplied(pruneMin(simplify(min.applied())));
  } else if (auto max = op.as<AffineMaxOp>()) {
    max.setApplied(pruneMax(simplify(max.applied())));
  } else if (auto loop = op.as<AffineForOp>()) {
    loop.setLowerBound(pruneMax(simplify(loop.lowerBound())));
    loop.setUpperBound(pruneMin(simplify(loop.upperBound())));
  } else if (auto parallel = op.as<AffineParallelOp>()) {
    simplifyParallelBounds(parallel, simplify);
  } else if (auto guard = op.as<AffineIfOp>()) {
    simplifyCondition(guard, simplify);
  } else if (const AffineAccess* accessor = op.as<AffineAccess>()) {
    for (unsigned i = 0; i < accessor->numAccesses(); ++i) {
      Subscripted access = accessor->access(op, i);
      AppliedMap subscripts = simplifySubscripts({access.map, toVector(access.operands)});
      accessor->setAccess(op, i, access.buffer, subscripts.map, subscripts.operands);
    }
  } else if (const VectorAccess* vector = op.as<VectorAccess>()) {
    Subscripted start = vector->lanes(op).start;
    if (!start.map) return;
    AppliedMap subscripts = simplifySubscripts({start.map, toVector(start.operands)});
    vector->setAffineStart(op, start.buffer, subscripts.map, subscripts.operands);
  }
}

bool composeMaps(Operation& op, Rewriter& rewriter) {
  std::vector<Value*> operands = toVector(op.operands());
  std::vector<Attr> properties = toVector(op.properties());
  DictionaryAttr attrs = op.attrs();
  simplifyMaps(op, &composeIfShort);
  if (op.operands() == operands && op.attrs() == attrs &&
      std::ranges::equal(op.properties(), properties))
    return false;
  rewriter.modified(op);
  return true;
}

/// The smallest or largest of one result is an `affine.apply`, which its users can compose.
bool replaceLoneExtreme(Operation& op, Rewriter& rewriter) {
  AppliedMap applied = AffineMapHandle{{&op}}.applied();
  if (applied.map.numResults() != 1) return false;
  rewriter.replace(op, {createApply(rewriter, applied)});
  return true;
}

}  // namespace

void addAffinePatterns(PatternSet& patterns) {
  patterns.add<AffineApplyOp, AffineMinOp, AffineMaxOp, AffineForOp, AffineParallelOp, AffineIfOp,
               AffineAccess, VectorAccess>(composeMaps);
  patterns.add<AffineMinOp, AffineMaxOp>(replaceLoneExtreme);
}

void simplifyAffineStructures(Operation& root) {
  commit(root,
         [&] { walk(root, [](Operation& op) { simplifyMaps(op, &canonicalizeMapAndOperands); }); });
}

}  // namespace minir
