#include "analysis/dependence/lane_elements.h"

#include "ir/dialects/shapes.h"

namespace minir {

std::optional<std::vector<LinearExpr>> laneElement(Access& access, const VectorAccess& model) {
  Lanes lanes = model.lanes(*access.op);
  if (!lanes.isRegular) return std::nullopt;
  AffineSystem& system = access.domain.system;
  std::vector<LinearExpr> element =
      lanes.start.map
          ? system.flatten(lanes.start.map, lanes.start.operands)
          : mapToVector(lanes.start.operands, [&](Value* index) { return system.exprOf(index); });

  // One for each dimension of a mask.
  std::vector<LinearExpr> positions;
  for (unsigned index : lanes.maskAxes()) {
    const Lanes::Axis& axis = lanes.axes[index];
    LinearExpr& lane = positions.emplace_back(LinearExpr::of(system.set.addVariable()));
    system.set.addLessEqual(0, lane);
    system.set.addLess(lane, axis.size);
    element[*axis.dim] += lane;
    if (!axis.isClipped) continue;
    if (std::optional<MixedIndex> size = knownSize(access.memref, *axis.dim))
      system.set.addLess(element[*axis.dim], system.exprOf(*size));
    else
      access.isPartial = true;
  }
  if (!lanes.mask) return element;

  std::optional<MixedList> sizes = model.maskSizes(*access.op);
  access.isPartial |= !sizes;
  // With no axis, the mask has one lane.
  if (positions.empty()) positions.emplace_back(0);
  for (size_t dim = 0; sizes && dim < positions.size(); ++dim)
    system.set.addLess(positions[dim], system.exprOf((*sizes)[dim]));
  return element;
}

}  // namespace minir
