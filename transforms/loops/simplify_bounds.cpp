#include "transforms/loops/simplify_bounds.h"

#include <algorithm>
#include <vector>

#include "analysis/dependence/domain.h"
#include "ir/dialects/affine_compose.h"
#include "transforms/support/conditions.h"

namespace minir {
namespace {

constexpr int64_t kWorkOfSimplifyingBounds = Budget::kOnePlan / 100;

/// Drops, from the last to the first, each result for which `isIdle(its value, the others')` holds.
AppliedMap withoutIdleResults(
    const AppliedMap& applied, AffineSystem& system,
    FunctionRef<bool(const LinearExpr& result, Span<LinearExpr> others)> isIdle) {
  std::vector<AffineExpr> results = toVector(applied.map.results());
  std::vector<LinearExpr> values = system.flatten(applied.map, applied.operands);
  for (size_t index = results.size(); index-- > 0 && results.size() > 1;) {
    std::vector<LinearExpr> others = values;
    others.erase(others.begin() + index);
    if (!isIdle(values[index], others)) continue;
    values = std::move(others);
    results.erase(results.begin() + index);
  }
  if (results.size() == applied.map.numResults()) return applied;
  return canonicalizeMapAndOperands({applied.map.withResults(results), applied.operands});
}

}  // namespace

void simplifyBounds(AffineForOp loop) {
  if (loop.lowerMap().numResults() + loop.upperMap().numResults() == 2) return;
  AffineSystem system = Domain::around(*loop).system;
  Budget budget(kWorkOfSimplifyingBounds);
  // `sign` is 1 for an upper bound, where a result wins by being below all others.
  auto simplified = [&](const AppliedMap& bound, int64_t sign) {
    return withoutIdleResults(bound, system,
                              [&](const LinearExpr& result, Span<LinearExpr> others) {
                                Polyhedron wins = system.set;
                                for (const LinearExpr& other : others)
                                  wins.addLess(result * sign, other * sign);
                                return wins.isEmpty(budget) == Answer::Yes;
                              });
  };
  loop.setLowerBound(simplified(loop.lowerBound(), -1));
  loop.setUpperBound(simplified(loop.upperBound(), 1));
}

void dropImpliedConstraints(AffineIfOp guard) {
  if (guard.condition().constraints().size() < 2 || contains(guard.condition().equalities(), 1))
    return;
  AffineSystem system = Domain::around(*guard).system;
  Budget budget(kWorkOfSimplifyingBounds);
  AppliedMap kept = withoutIdleResults(guard.constraints(), system,
                                       [&](const LinearExpr& margin, Span<LinearExpr> others) {
                                         Polyhedron rest = system.set;
                                         for (const LinearExpr& other : others) rest.add({other});
                                         return rest.implies({margin}, budget);
                                       });
  requireNonNegative(guard, kept);
}

}  // namespace minir
