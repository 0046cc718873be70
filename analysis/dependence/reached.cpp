#include "analysis/dependence/reached.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/control_flow/region_graph.h"
#include "analysis/dependence/domain.h"
#include "analysis/loops/trip_count.h"
#include "analysis/memory/effects.h"
#include "analysis/memory/transfers.h"
#include "ir/interfaces/loop_like.h"

namespace minir {
namespace {

/// An op with more ops than this before it in a block is not taken to be certainly reached.
constexpr int kMostOpsBeforeReached = 256;

}  // namespace

bool certainlyRuns(Operation& loop) {
  if (std::optional<uint64_t> trips = getConstantTripCount(loop)) return *trips > 0;
  const LoopLike& model = *loop.as<LoopLike>();
  size_t numVariables = model.inductionVariables(loop).size();
  AffineSystem system = Domain::around(loop).system;
  Budget budget;
  for (unsigned variable = 0; variable < numVariables; ++variable) {
    std::optional<LoopBoundMaps> bounds = model.bounds(loop, variable);
    if (!bounds) return false;
    std::vector<LinearExpr> uppers = system.flatten(bounds->upper.map, bounds->upper.operands);
    for (const LinearExpr& lower : system.flatten(bounds->lower.map, bounds->lower.operands))
      for (const LinearExpr& upper : uppers)
        if (system.range(upper - lower, budget).lower < 1) return false;
  }
  return numVariables > 0;
}

bool mayNotReturn(Operation& op) {
  std::optional<std::vector<Effect>> effects = getEffectsRecursively(op);
  // A wait may touch any memory, but it comes back.
  auto isUnnamed = [](Effect effect) { return !effect.buffer; };
  return !effects || mayNotEnd(op) ||
         (!waitsForTransfers(op) && std::ranges::any_of(*effects, isUnnamed));
}

bool isCertainlyReached(Operation& op, Operation& outer) {
  for (Operation* inner = &op; inner != &outer; inner = inner->parentOp()) {
    Operation& parent = *inner->parentOp();
    bool isEntered = parent.is<LoopLike>() && parent.numRegions() == 1
                         ? certainlyRuns(parent)
                         : regionSuccessors(parent, BranchPoint::parent(), RegionEdges::Feasible) ==
                               std::vector{BranchPoint::of(*inner->parentRegion())};
    if (!isEntered || !inner->block()->isEntry()) return false;
    int count = 0;
    for (Operation* earlier = inner->previous(); earlier; earlier = earlier->previous())
      if (++count > kMostOpsBeforeReached || mayNotReturn(*earlier)) return false;
  }
  return true;
}

}  // namespace minir
