#include "transforms/support/control_maps.h"

#include <algorithm>
#include <utility>

#include "analysis/loops/index_range.h"
#include "ir/dialects/affine_compose.h"
#include "ir/interfaces/loop_like.h"

namespace minir {

std::vector<AppliedMap> controlMapsOf(Operation& op) {
  std::vector<AppliedMap> maps;
  if (auto guard = op.as<AffineIfOp>()) maps = {guard.constraints()};
  if (op.is<AffineForOp>() || op.is<AffineParallelOp>())
    for (unsigned loop = 0; loop < op.as<LoopLike>()->inductionVariables(op).size(); ++loop) {
      LoopBoundMaps bounds = *op.as<LoopLike>()->bounds(op, loop);
      maps.push_back(std::move(bounds.lower));
      maps.push_back(std::move(bounds.upper));
    }
  auto isApply = [](Value* value) { return value->definedBy<AffineApplyOp>().op != nullptr; };
  for (AppliedMap& map : maps)
    if (std::ranges::any_of(map.operands, isApply)) map = composeAffineMapAndOperands(map);
  return maps;
}

void setControlMaps(Operation& op, Span<AppliedMap> maps) {
  if (auto guard = op.as<AffineIfOp>())
    return guard.setCondition(guard.condition().withMap(maps[0].map), maps[0].operands);
  if (auto loop = op.as<AffineForOp>()) {
    loop.setLowerBound(maps[0]);
    return loop.setUpperBound(maps[1]);
  }
  std::vector<AppliedMap> lowers, uppers;
  for (size_t index = 0; index < maps.size(); ++index)
    (index % 2 == 0 ? lowers : uppers).push_back(maps[index]);
  op.as<AffineParallelOp>().setBounds(lowers, uppers);
}

bool mayHaveOverflowed(Value* value, Operation& place) {
  constexpr size_t kMostValues = 64;
  IndexRanges ranges(place);
  ranges.assumeEnds(place);
  std::vector<Value*> sources = {value};
  for (size_t next = 0; next < sources.size(); ++next) {
    Operation* op = sources[next]->definingOp();
    if (!op || !sources[next]->type().isIntegerOrIndex()) continue;
    bool isMap = op->is<AffineApplyOp>() || op->is<AffineMinOp>() || op->is<AffineMaxOp>();
    if (next > kMostValues || (isMap && ranges.mayOverflow(AffineMapHandle{{op}}.applied())))
      return true;
    for (Value* operand : op->operands())
      if (!contains(sources, operand)) sources.push_back(operand);
  }
  return false;
}

bool exprUses(AffineExpr expr, const AppliedMap& applied, const Value* value) {
  bool isUsed = false;
  forEachVariable(expr, [&](AffineExpr variable) {
    ValueRange operands = variable.kind() == NodeKind::Dim ? applied.dims() : applied.symbols();
    isUsed |= operands[variable.position()] == value;
  });
  return isUsed;
}

}  // namespace minir
