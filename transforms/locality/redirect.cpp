#include "transforms/locality/redirect.h"

#include <algorithm>

#include "ir/interfaces/vector_access.h"

namespace minir {

bool isRedirectable(const Use& use) {
  const AffineAccess* accessor = use.owner()->as<AffineAccess>();
  for (unsigned index = 0; accessor && index < accessor->numAccesses(); ++index)
    if (accessor->access(*use.owner(), index).bufferOperand == use.index()) return true;
  return false;
}

bool isFirstElement(const AppliedMap& origin) {
  return std::ranges::all_of(
      origin.map.results(), [](AffineExpr each) { return each.isConstant() && each.value() == 0; });
}

void subtractOrigin(MapBuilder& maps, std::vector<AffineExpr>& subscripts,
                    const AppliedMap& origin) {
  for (size_t dim = 0; AffineExpr offset : maps.add(origin)) {
    subscripts[dim] = subscripts[dim] - offset;
    ++dim;
  }
}

void reorderSubscripts(std::vector<AffineExpr>& subscripts, Span<unsigned> order) {
  if (!order.empty())
    subscripts = mapToVector(order, [&](unsigned dim) { return subscripts[dim]; });
}

void redirectAccesses(Operation& op, Value* from, Value* to, SubscriptRewrite rewrite) {
  auto rewritten = [&](const Subscripted& access) {
    MapBuilder maps(op.context());
    std::vector<AffineExpr> subscripts = maps.add({access.map, toVector(access.operands)});
    rewrite(maps, subscripts);
    return maps.build(subscripts);
  };
  if (const VectorAccess* vector = op.as<VectorAccess>()) {
    Subscripted start = vector->lanes(op).start;
    if (start.buffer != from || !start.map) return;
    AppliedMap element = rewritten(start);
    return vector->setAffineStart(op, to, element.map, element.operands);
  }
  const AffineAccess* accessor = op.as<AffineAccess>();
  for (unsigned index = 0; accessor && index < accessor->numAccesses(); ++index) {
    Subscripted access = accessor->access(op, index);
    if (access.buffer != from) continue;
    AppliedMap element = rewritten(access);
    accessor->setAccess(op, index, to, element.map, element.operands);
  }
}

}  // namespace minir
