#include "transforms/loops/jam_corners.h"

#include <algorithm>
#include <vector>

#include "analysis/loops/trip_count.h"
#include "ir/walk.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/loops/unroll.h"

namespace minir {
namespace {

/// Sets `shared` to the tightest value that the moving result of `bound` has in any copy, if there
/// is such a result. Returns false if the bound does not have the form for that.
bool findSharedBound(const AppliedMap& bound, BoundSide side, AffineForOp outer, int64_t factor,
                     FunctionRef<bool(Value*)> varies, std::optional<AppliedMap>& shared) {
  Value* index = outer.inductionVariable();
  AppliedMap composed = composeAffineMapAndOperands(bound);
  composed = side == BoundSide::Lower ? pruneMax(composed) : pruneMin(composed);
  if (std::ranges::any_of(composed.operands,
                          [&](Value* used) { return used != index && varies(used); }))
    return false;
  MapBuilder maps(outer->context());
  auto later = [&](int64_t distance) {
    return addReplacing(maps, composed, {index}, {maps.dim(index) + distance});
  };
  std::vector<AffineExpr> first = later(0), next = later(1),
                          last = later((factor - 1) * outer.step());
  for (size_t result = 0; result < first.size(); ++result) {
    AffineExpr slope = simplifyAffineExpr(next[result] - first[result]);
    if (slope.isConstant() && slope.value() == 0) continue;
    if (!slope.isConstant() || shared) return false;
    bool isLastTightest = (slope.value() > 0) == (side == BoundSide::Lower);
    shared = maps.build({isLastTightest ? last[result] : first[result]});
  }
  return true;
}

}  // namespace

std::optional<SharedRange> findSharedRange(AffineForOp inner, AffineForOp outer, int64_t factor,
                                           FunctionRef<bool(Value*)> varies) {
  SharedRange range;
  if (inner.step() != 1 ||
      !findSharedBound(inner.lowerBound(), BoundSide::Lower, outer, factor, varies, range.start) ||
      !findSharedBound(inner.upperBound(), BoundSide::Upper, outer, factor, varies, range.end))
    return std::nullopt;
  // A window that moves faster than it is wide, as the points of a tile do, leaves nothing to
  // share.
  if (range.start && range.end) {
    MapBuilder maps(outer->context());
    AffineExpr start = maps.add(*range.start).front();
    AffineExpr width = simplifyAffineExpr(maps.add(*range.end).front() - start);
    if (width.isConstant() && width.value() <= 0) return std::nullopt;
  }
  return range;
}

void splitOffCorners(AffineForOp inner, const SharedRange& range, Value* index, Value* first) {
  MapBuilder maps(inner->context());
  auto inFirstCopy = [&](const AppliedMap& map) {
    return addReplacing(maps, composeAffineMapAndOperands(map), {index}, {maps.dim(first)});
  };
  auto joined = [&](std::vector<AffineExpr> results, Span<std::optional<AppliedMap>> more) {
    for (const std::optional<AppliedMap>& map : more)
      if (map) append(results, inFirstCopy(*map));
    return maps.build(results);
  };
  auto asCorner = [&](AnyForOp copy) {
    copy.inductionVariable()->deriveName(inner.inductionVariable(), "corner");
    return copy->as<AffineForOp>();
  };
  AppliedMap lower = inner.lowerBound(), upper = inner.upperBound();
  AnyForOp loop = AnyForOp::of(*inner);
  if (range.start)
    asCorner(loop.prependCopy()).setUpperBound(joined(maps.add(upper), {range.start}));
  if (range.end)
    asCorner(loop.appendCopy()).setLowerBound(joined(maps.add(lower), {range.start, range.end}));
  inner.setLowerBound(joined(inFirstCopy(lower), {range.start}));
  inner.setUpperBound(joined(inFirstCopy(upper), {range.end}));
}

void finishCorners(AffineForOp outer, Value* first, ConstantPool& constants) {
  std::vector<AffineForOp> loops;
  walkPostOrder(outer.body(), [&](Operation& op) {
    if (op.is<AffineForOp>() && contains(op.operands(), first))
      loops.push_back(op.as<AffineForOp>());
  });
  first->replaceAllUsesWith(outer.inductionVariable());
  for (AffineForOp loop : loops) {
    loop.setLowerBound(pruneMax(composeAffineMapAndOperands(loop.lowerBound())));
    loop.setUpperBound(pruneMin(composeAffineMapAndOperands(loop.upperBound())));
    simplifyBounds(loop);
    if (getConstantTripCount(loop).value_or(2) <= 1)
      dissolveShortLoop(*loop, constants, /*anyConstantLength=*/true);
  }
}

}  // namespace minir
