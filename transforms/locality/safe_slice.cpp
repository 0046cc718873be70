#include "transforms/locality/safe_slice.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/dependence/reached.h"
#include "analysis/loops/index_range.h"
#include "ir/dialects/affine_compose.h"
#include "transforms/support/map_results.h"
#include "transforms/support/safe_bounds.h"

namespace minir {
namespace {

/// Each result of the two bounds, as a map of its own.
std::vector<AppliedMap> singleBoundsOf(const AppliedMap& lower, const AppliedMap& upper) {
  std::vector<AppliedMap> bounds;
  for (const AppliedMap* bound : {&lower, &upper})
    for (AffineExpr result : bound->map.results()) bounds.push_back(resultAlone(*bound, result));
  return bounds;
}

/// Whether `bound` is outside `visited` for every far value of `symbol`.
bool isOutsideWhenFar(const AppliedMap& bound, Value* symbol, IndexRange visited) {
  for (IndexRange side : {IndexRange{INT64_MIN, -kFarIndex}, IndexRange{kFarIndex, INT64_MAX}}) {
    IndexRanges supposed;
    supposed.assume(symbol, side);
    IndexRange range = supposed.ofMax(bound);
    if (range.least <= visited.most && range.most >= visited.least) return false;
  }
  return true;
}

bool hasInSubscript(const Access& access, Value* value) {
  std::optional<Variable> variable = access.domain.system.variableOf(value);
  if (!variable || !access.element) return false;
  return contains(access.op->operands(), value) ||
         std::ranges::any_of(*access.element, [&](const LinearExpr& subscript) {
           return subscript.coefficient(*variable) != 0;
         });
}

/// An access that a bound with `value` in it may come from, and that may not run; or null.
const Access* findUnreachedOrigin(const ComputationSlice& slice, Span<AccessLink> links,
                                  Value* value) {
  Operation& firstHosted = *slice.hosts().back().body().front();
  for (AccessLink link : links) {
    Operation& reader = *link.target->op;
    Operation* hosted = firstHosted.block()->ancestorOf(&reader);
    if (link.target->domain.system.variableOf(value) &&
        (!hosted || !isCertainlyReached(reader, *hosted)))
      return link.target;
    if (hasInSubscript(*link.source, value) &&
        !isCertainlyReached(*link.source->op, *slice.source()))
      return link.source;
  }
  return nullptr;
}

}  // namespace

bool canClampSlice(const ComputationSlice& slice) {
  Operation& place = *slice.hosts().back().body().front();
  IndexRanges ranges;
  for (const auto& [loop, lower, upper] : slice.loops()) {
    IndexRange visited = ranges.of(loop.inductionVariable());
    for (const AppliedMap& bound : singleBoundsOf(lower, upper))
      for (Value* operand : bound.operands)
        if (ranges.of(operand).mayBeFar() && (!isValidSymbol(operand, affineScope(place)) ||
                                              !isOutsideWhenFar(bound, operand, visited)))
          return false;
  }
  return canClampBounds(*slice.source());
}

std::optional<Refusal> checkSliceBoundsFit(const ComputationSlice& slice, Span<AccessLink> links) {
  IndexRanges ranges(*slice.hosts().back().body().front());
  for (const auto& [loop, lower, upper] : slice.loops()) {
    std::vector<AppliedMap> old = singleBoundsOf(loop.lowerBound(), loop.upperBound());
    for (const AppliedMap& bound : singleBoundsOf(lower, upper)) {
      if (!ranges.mayOverflow(bound) || contains(old, bound)) continue;
      for (Value* operand : bound.operands) {
        const Access* origin =
            ranges.of(operand).mayBeFar() ? findUnreachedOrigin(slice, links, operand) : nullptr;
        if (!origin) continue;
        if (canClampSlice(slice)) return std::nullopt;
        return unknown(slice.source().loc(), "a bound of the slice may overflow for some {}",
                       operand->label())
            .note(origin->op->loc(), "it comes from this access, which may not run");
      }
    }
  }
  return std::nullopt;
}

}  // namespace minir
