#include "transforms/loops/band.h"

#include <algorithm>

#include "analysis/loops/loop_nest.h"
#include "transforms/support/affine_validity.h"

namespace minir {

std::vector<Operation*> opsOf(Band band) {
  return mapToVector(band, [](AffineForOp loop) { return loop.op; });
}

std::vector<Value*> indicesOf(Band band) {
  return mapToVector(band, [](AffineForOp loop) { return loop.inductionVariable(); });
}

std::string labelsOf(Band band) {
  return joined(mapToVector(indicesOf(band), [](Value* index) { return index->label(); }), ",");
}

bool isRectangular(Band band) {
  return std::ranges::none_of(band.dropFront(), [&](AffineForOp loop) {
    return std::ranges::any_of(AnyForOp::of(*loop).boundOperands(),
                               [&](Value* operand) { return band.front()->encloses(operand); });
  });
}

OrRefusal<std::vector<Reduction>> planBandReordering(Band band, PassContext& context) {
  for (AffineForOp loop : band)
    if (std::optional<Refusal> refusal = checkFarFromLimits(loop)) return *refusal;
  for (size_t depth = 1; depth < band.size(); ++depth) {
    AffineForOp outer = band[depth - 1], inner = band[depth];
    if (!isWholeBodyOf(*inner, *outer))
      return unsupported(outer.loc(),
                         "the loops are not perfectly nested: {} is not the whole body of {}",
                         labelsOf({inner}), labelsOf({outer}));
    if (!passesCarriedValuesThrough(AnyForOp::of(*outer), AnyForOp::of(*inner)))
      return unsupported(inner.loc(), "{} and {} do not carry the same values", labelsOf({outer}),
                         labelsOf({inner}));
    if (std::optional<Refusal> refusal = checkBoundsMayRunEarly(inner)) return *refusal;
  }
  if (auto refusal = checkGivesNoSymbol(*band.front())) return *refusal;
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
