#include "transforms/loops/band.h"

#include <algorithm>

#include "analysis/loops/loop_nest.h"
#include "ir/walk.h"

namespace minir {

std::vector<std::vector<AffineForOp>> gatherPerfectNests(Operation& root) {
  std::vector<std::vector<AffineForOp>> nests;
  for (AffineForOp loop : collect<AffineForOp>(root)) {
    if (!nests.empty() && isPerfectlyNested({nests.back().back(), loop}))
      nests.back().push_back(loop);
    else
      nests.push_back({loop});
  }
  return nests;
}

std::vector<Value*> indicesOf(Band band) {
  return mapToVector(band, [](AffineForOp loop) { return loop.inductionVariable(); });
}

std::string labelsOf(Band band) {
  return joined(mapToVector(indicesOf(band), [](Value* index) { return index->label(); }), ",");
}

std::optional<Refusal> checkBoundsMayRunEarly(AffineForOp loop) {
  for (AffineMap map : {loop.lowerMap(), loop.upperMap()}) {
    if (std::ranges::all_of(map.results(), isPureAffine)) continue;
    AffineSystem system;
    system.flatten(loop.lowerMap(), loop.lowerOperands());
    system.flatten(loop.upperMap(), loop.upperOperands());
    for (const AffineSystem::SemiAffineTerm& term : system.semiAffineTerms())
      if (term.kind != NodeKind::Mul && !system.set.implies({term.rhs - 1}))
        return unsupported(
            loop.loc(),
            "a bound divides by a value that may be 0 when the loops around it do not run");
  }
  return std::nullopt;
}

OrRefusal<std::vector<Reduction>> planBandReordering(Band band, PassContext& context) {
  for (size_t depth = 1; depth < band.size(); ++depth) {
    AffineForOp outer = band[depth - 1], inner = band[depth];
    if (!isPerfectlyNested({outer, inner}))
      return unsupported(outer.loc(),
                         "the loops are not perfectly nested: {} is not the whole body of {}",
                         labelsOf({inner}), labelsOf({outer}));
    if (!passesCarriedValuesThrough(*outer, *inner))
      return unsupported(inner.loc(), "{} and {} do not carry the same values", labelsOf({outer}),
                         labelsOf({inner}));
    if (std::optional<Refusal> refusal = checkBoundsMayRunEarly(inner)) return *refusal;
  }
  if (band.size() < 2) return std::vector<Reduction>();
  OrRefusal<std::vector<Reduction>> reductions = matchAllReorderable(band.front(), context);
  return reductions || !context.force ? reductions : std::vector<Reduction>();
}

std::optional<Conflict> findReversedAt(const Dependences& dependences, const AppliedMap& time) {
  return dependences.findReversedInMemory(
      [&](Operation&, Domain& domain) { return domain.system.flatten(time.map, time.operands); });
}

BandSpace::BandSpace(Span<LoopBounds> loops)
    : place_(loops.front().index->parentBlock()->parentOp()) {
  std::vector<Value*> indices =
      mapToVector(loops, [](const LoopBounds& loop) { return loop.index; });
  for (Value* index : indices) system.bind(system.set.addVariable(), index);
  for (const LoopBounds& loop : loops) {
    LinearBounds& linear = bounds.emplace_back();
    for (const LinearExpr& lower : system.flatten(loop.lower.map, loop.lower.operands))
      linear.lower.push_back({lower});
    for (const LinearExpr& upper : system.flatten(loop.upper.map, loop.upper.operands))
      linear.upper.push_back({upper - 1});
  }
  for (Variable variable = 0; variable < system.set.numVariables(); ++variable)
    if (std::optional<AppliedMap> map = toMap({LinearExpr::of(variable)});
        map && !usesAnyOf(*map, indices))
      parameters.push_back(variable);
}

std::optional<AppliedMap> BandSpace::toBound(const LinearBounds& linear, BoundSide side) const {
  return side == BoundSide::Lower ? system.toLowerBound(linear, *place_)
                                  : system.toUpperBound(linear, *place_);
}

}  // namespace minir
