#include "transforms/loops/split.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/loops/index_range.h"
#include "analysis/loops/trip_count.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/loop_bounds.h"
#include "transforms/loops/remainder.h"
#include "transforms/loops/simplify_bounds.h"
#include "transforms/loops/unroll.h"
#include "transforms/support/affine_validity.h"
#include "transforms/support/commit.h"
#include "transforms/support/new_work.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// More peeled iterations than this stay a loop.
constexpr int64_t kMostStraightIterations = 16;

/// Ends `loop` before the index that `cutOf` gives, and returns a new loop for the rest. `cutOf` is
/// given the lower bound, if the step makes that matter, and has to keep in step with it.
AffineForOp cutRange(AffineForOp loop, bool needsLower,
                     FunctionRef<AffineExpr(MapBuilder&, AffineExpr lower)> cutOf) {
  MapBuilder maps(loop->context());
  std::vector<AffineExpr> lowers = maps.add(loop.lowerBound());
  if (needsLower) lowers = {toSingleExpr(maps, *loop, loop.lowerBound(), BoundSide::Lower)};
  std::vector<AffineExpr> uppers = maps.add(loop.upperBound());
  AffineExpr cut = cutOf(maps, lowers.front());
  lowers.push_back(cut);
  uppers.push_back(cut);
  auto rest = AnyForOp::of(*loop).appendCopy()->as<AffineForOp>();
  loop.setUpperBound(pruneMin(maps.build(uppers)));
  rest.setLowerBound(pruneMax(maps.build(lowers)));
  simplifyBounds(loop);
  simplifyBounds(rest);
  return rest;
}

std::optional<Refusal> checkSplit(AffineForOp loop, MixedIndex at, PassContext& context) {
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  if (at.value && (!at.value->type().isIndex() || !isAvailableAt(at.value, *loop) ||
                   !isValidDim(at.value, affineScope(*loop))))
    return unsupported(loop.loc(), "{} is no symbol or dimension that is known before the loop",
                       at.value->label());
  if (at.value && mayBeUnsetIn(*loop, at.value, context))
    if (auto refusal = checkNewWork({loop.loc(), {at.value}}, context)) return refusal;
  if (loop.step() == 1) return std::nullopt;
  if (auto refusal = checkFarFromLimits(loop)) return refusal;
  if (at.value && !isValidSymbol(at.value, affineScope(*loop)) &&
      IndexRanges(*loop).of(at.value).mayBeFar())
    return unsupported(loop.loc(), "{} may be too large to round to a step", at.value->label());
  return checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower);
}

/// An index that is to be rounded to a step is kept far enough from the limits for that. A cut
/// anywhere is correct.
AffineExpr indexToCutAt(AffineForOp loop, MixedIndex at, MapBuilder& maps) {
  int64_t limit = loop.step() > 1 ? kFarIndex : INT64_MAX;
  if (at.constant()) return maps.constant(std::clamp(*at.constant(), -limit, limit));
  if (!isValidSymbol(at.value, affineScope(*loop))) return maps.dim(at.value);
  if (loop.step() == 1 || !IndexRanges(*loop).of(at.value).mayBeFar()) return maps.symbol(at.value);
  return maps.symbol(createClamp(Builder::before(*loop), at.value, IndexRange()));
}

std::optional<Refusal> checkPeel(AffineForOp loop, LoopEnd end, int64_t count, bool needsLower) {
  if (auto refusal = checkGivesNoSymbol(*loop)) return refusal;
  if (auto refusal = checkFarFromLimits(loop)) return refusal;
  if (count < 1 || count > kLongestIndexDistance / loop.step())
    return unsupported(loop.loc(), "{} iterations cannot be peeled", count);
  if (std::optional<uint64_t> trips = getConstantTripCount(loop);
      trips && *trips < static_cast<uint64_t>(count))
    return unprofitable(loop.loc(), "the loop runs only {}",
                        counted(static_cast<int64_t>(*trips), "time"));
  if (end == LoopEnd::Last)
    if (auto refusal = checkSingleExpr(*loop, loop.upperBound(), BoundSide::Upper)) return refusal;
  return needsLower ? checkSingleExpr(*loop, loop.lowerBound(), BoundSide::Lower) : std::nullopt;
}

}  // namespace

std::optional<Refusal> splitLoop(AffineForOp loop, MixedIndex at, PassContext& context) {
  if (auto refusal = tryCheck(context, [&] { return checkSplit(loop, at, context); }))
    return refusal;
  context.remarks.done(loop.loc(), "split {} at {}", loop.inductionVariable()->label(),
                       at.value ? at.value->label() : std::to_string(at.number));
  auto cutOf = [&](MapBuilder& maps, AffineExpr lower) {
    return alignUp(indexToCutAt(loop, at, maps), lower, loop.step());
  };
  commit(*loop, context, [&] {
    keepBoundsInRange(
        *loop, [&] { cutRange(loop, loop.step() > 1, cutOf); }, &context.memory().callGraph());
  });
  return std::nullopt;
}

std::optional<Refusal> peelLoop(AffineForOp loop, LoopEnd end, int64_t count,
                                PassContext& context) {
  bool isFirst = end == LoopEnd::First, needsLower = isFirst || loop.step() > 1;
  if (auto refusal = tryCheck(context, [&] { return checkPeel(loop, end, count, needsLower); }))
    return refusal;
  context.remarks.done(loop.loc(), "peeled the {} {}", isFirst ? "first" : "last",
                       counted(count, "iteration"));
  auto cutOf = [&](MapBuilder& maps, AffineExpr lower) {
    if (isFirst) return lower + count * loop.step();
    AffineExpr upper = toSingleExpr(maps, *loop, loop.upperBound(), BoundSide::Upper);
    return alignUp(upper, lower, loop.step()) - count * loop.step();
  };
  auto peel = [&] {
    AffineForOp rest = cutRange(loop, needsLower, cutOf);
    ConstantPool constants;
    dissolveShortLoop(isFirst ? *loop : *rest, constants, count <= kMostStraightIterations);
  };
  commit(*loop, context, [&] { keepBoundsInRange(*loop, peel, &context.memory().callGraph()); });
  return std::nullopt;
}

}  // namespace minir
