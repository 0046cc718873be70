#include "transforms/locality/redirect.h"

namespace minir {

bool isRedirectable(const Use& use) {
  const AffineAccess* accessor = use.owner()->as<AffineAccess>();
  for (unsigned index = 0; accessor && index < accessor->numAccesses(); ++index)
    if (accessor->access(*use.owner(), index).bufferOperand == use.index()) return true;
  return false;
}

void redirectAccesses(Operation& op, Value* from, Value* to, SubscriptRewrite rewrite) {
  const AffineAccess* accessor = op.as<AffineAccess>();
  for (unsigned index = 0; accessor && index < accessor->numAccesses(); ++index) {
    Subscripted access = accessor->access(op, index);
    if (access.buffer != from) continue;
    MapBuilder maps(op.context());
    std::vector<AffineExpr> subscripts = maps.add({access.map, toVector(access.operands)});
    rewrite(maps, subscripts);
    AppliedMap rewritten = maps.build(subscripts);
    accessor->setAccess(op, index, to, rewritten.map, rewritten.operands);
  }
}

void redirectAccesses(Operation& op, Value* from, Value* to, const AppliedMap& origin) {
  redirectAccesses(op, from, to, [&](MapBuilder& maps, std::vector<AffineExpr>& subscripts) {
    std::vector<AffineExpr> offsets = maps.add(origin);
    for (size_t dim = 0; dim < subscripts.size(); ++dim)
      subscripts[dim] = subscripts[dim] - offsets[dim];
  });
}

}  // namespace minir
