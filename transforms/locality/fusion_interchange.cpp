#include "transforms/locality/fusion_interchange.h"

#include <algorithm>
#include <numeric>

#include "analysis/dependence/dependences.h"
#include "transforms/loops/early_bounds.h"
#include "transforms/loops/loop_transforms.h"

namespace minir {
namespace {

/// Whether the loops can trade places with their bounds as they are.
bool haveIndependentBounds(Span<AffineForOp> band) {
  return std::ranges::all_of(band.dropFront(), [&](AffineForOp loop) {
    return std::ranges::all_of(loop.lowerMap().results(), isPureAffine) &&
           std::ranges::all_of(loop.upperMap().results(), isPureAffine) &&
           std::ranges::none_of(loop->operands(),
                                [&](Value* operand) { return band.front()->encloses(operand); });
  });
}

}  // namespace

std::vector<int64_t> chooseInterchange(AffineForOp destination, Span<AccessLink> links,
                                       PassContext& context, const Budget& budget) {
  std::vector<AffineForOp> band = getSliceableLoops(destination);
  std::vector<unsigned> order(band.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&](unsigned depth) {
    return std::ranges::any_of(
        links, [&](AccessLink link) { return variesWithLoop(*link.target, depth); });
  });
  if (std::ranges::is_sorted(order) || !haveIndependentBounds(band)) return {};
  // An interchange may have to be undone, and a guard could not be taken back.
  if (!needsNoGuardInAnyOrder(band, context)) return {};

  Dependences dependences(context.memory(), *destination);
  dependences.budget = budget;
  auto newOrder = [&](Operation&, Domain& domain) {
    return mapToVector(order, [&](unsigned depth) { return domain.loopVariable(depth); });
  };
  if (dependences.findReversedInMemory(newOrder)) return {};
  std::vector<int64_t> positions(band.size());
  for (size_t position = 0; position < order.size(); ++position)
    positions[order[position]] = position;
  return positions;
}

void applyInterchange(AffineForOp destination, Span<int64_t> positions, bool isUndone) {
  std::vector<int64_t> moves = toVector(positions);
  for (size_t depth = 0; isUndone && depth < moves.size(); ++depth) moves[positions[depth]] = depth;
  PassContext settled{.force = true, .remarks = Remarks(RemarkLevel::None)};
  permuteLoops(getSliceableLoops(destination), moves, settled);
}

bool variesWithLoop(const Access& access, unsigned depth) {
  if (!access.element) return true;
  const AffineSystem& system = access.domain.system;
  // A division, or a value that is not followed, may hide the variable.
  auto mayVary = [&](LinearExpr::Term term) {
    const AffineSystem::Binding* binding = system.bindingOf(term.variable);
    return term.variable == access.domain.loops[depth].variable || !binding ||
           (!isAffineInductionVariable(binding->value) &&
            access.domain.loops[depth].op->encloses(binding->value));
  };
  return std::ranges::any_of(*access.element, [&](const LinearExpr& subscript) {
    return std::ranges::any_of(subscript.terms(), mayVary);
  });
}

}  // namespace minir
