#include "transforms/loops/carried_values.h"

#include <algorithm>
#include <utility>

#include "analysis/dependence/dependences.h"
#include "ir/dialects/arith.h"

namespace minir {
namespace {

/// The result of an inner loop that starts from the carried value and alone renews it; or null.
Value* resultOfInnerCarrier(AffineForOp loop, unsigned position) {
  Value* carried = loop.carriedArguments()[position];
  Value* renewed = loop.yield().operand(position);
  auto inner = renewed->definedBy<AffineForOp>();
  bool isHandedOn = inner && carried->hasOneUse() && renewed->hasOneUse() &&
                    inner.inits()[renewed->index()] == carried;
  return isHandedOn ? renewed : nullptr;
}

OrRefusal<Reduction> matchThroughInnerLoops(AffineForOp loop, unsigned position,
                                            PassContext& context) {
  while (Value* result = resultOfInnerCarrier(loop, position)) {
    loop = result->definedBy<AffineForOp>();
    position = result->index();
  }
  OrRefusal<Reduction> reduction =
      matchReduction(loop.carriedArguments(), position, &context.memory());
  if (!reduction) return reduction;
  Operation& combiner = *reduction->combiners.front().op;
  if (!reduction->kind)
    return unsupported(combiner.loc(), "the ops that renew it, from `{}` on, cannot be regrouped",
                       combiner.name());
  std::optional<Opcode> opcode = opcodeOf(&combiner);
  bool picksZero = opcode == Opcode::MaxNumF || opcode == Opcode::MinNumF;
  if (!reduction->mayReorder && !context.force)
    return unsupported(combiner.loc(), "`{}` {}, and lacks `fastmath<reassoc>`", combiner.name(),
                       picksZero ? "may give either of two zeros" : "rounds at each step");
  return reduction;
}

}  // namespace

OrRefusal<Reduction> matchReorderable(AffineForOp loop, unsigned position, PassContext& context) {
  OrRefusal<Reduction> reduction = matchThroughInnerLoops(loop, position, context);
  Value* carried = loop.carriedArguments()[position];
  if (reduction && !reduction->identity)
    return unsupported(loop.loc(), "a reduction of `{}` has no start value for its partial results",
                       carried->type());
  if (reduction) return reduction;
  Conflict conflict = *findCarriedValue(*loop);
  conflict.carriedValue = carried;
  return conflict.toRefusal(loop.loc())
      .note(reduction.failure().loc, "it cannot be split into partial results: {}",
            reduction.failure().reason);
}

OrRefusal<std::vector<Reduction>> matchAllReorderable(AffineForOp loop, PassContext& context) {
  std::vector<Reduction> reductions;
  for (unsigned position = 0; position < loop->numResults(); ++position) {
    OrRefusal<Reduction> reduction = matchReorderable(loop, position, context);
    if (!reduction) return reduction.failure();
    reductions.push_back(std::move(*reduction));
  }
  return reductions;
}

void allowRegrouping(const Reduction& reduction) {
  for (CombinerUse combiner : reduction.combiners) dropPoisonFlags(*combiner.op);
}

bool isFloatExtremum(const Reduction& reduction) {
  using enum ReductionKind;
  return contains(Span<ReductionKind>{MaximumF, MaxNumF, MinimumF, MinNumF}, *reduction.kind);
}

Value* combinePartialResults(Builder& builder, const Reduction& reduction, Value* a, Value* b) {
  CloneMap map;
  Operation* combiner = builder.clone(*reduction.combiners.front().op, map);
  combiner->setOperands({a, b});
  if (hasFlag(*combiner, FastMath::NoNaNs) || hasFlag(*combiner, FastMath::NoInfs))
    combiner->setAttr("fastmath", DialectAttr::get(builder.context(), "arith.fastmath<reassoc>"));
  return combiner->result();
}

AffineForOp carryMore(AffineForOp loop, ValueRange moreInits) {
  if (moreInits.empty()) return loop;
  std::vector<Value*> inits = toVector(loop.inits());
  append(inits, moreInits);
  loop.setInits(inits);
  for (Value* init : moreInits) loop.body().addArgument(init->type(), loop.loc());
  Rewriter rewriter = Builder::before(*loop);
  auto wider =
      rewriter.rebuild(*loop, loop->operands(), ValueRange(inits).types())->as<AffineForOp>();
  rewriter.replace(*loop, wider->results().takeFront(loop->numResults()));
  for (Value* result : wider->results()) result->setName(wider->result()->name());
  return wider;
}

bool passesCarriedValuesThrough(AnyForOp outer, AnyForOp inner) {
  return std::ranges::all_of(outer.carriedArguments(), &Value::hasOneUse) &&
         outer.carriedArguments() == inner.inits() && inner->results() == outer.yield().operands();
}

}  // namespace minir
