// A counted, sequential loop of any kind: `affine.for`, `scf.for` or a user's own. Such loops
// differ in how they write their bounds, and are alike in all else: the arguments of the one block
// are the induction variable and then the carried values, whose inits are the op's last operands.
#pragma once

#include <optional>
#include <vector>

#include "ir/builder.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/loop_like.h"
#include "ir/refusal.h"

namespace minir {

struct AnyForOp : OpHandle {
  /// Null unless the op is such a loop, and does nothing but run its body.
  static AnyForOp of(Operation& op) {
    const LoopLike* loop = op.as<LoopLike>();
    bool fits = loop && !loop->isParallel(op) && op.has(Trait::NoMemoryEffects) &&
                op.numRegions() == 1 && op.region().hasOneBlock() &&
                op.region().arguments().size() == op.numResults() + 1 &&
                loop->inductionVariables(op) == op.region().arguments().takeFront(1) &&
                loop->carriedArguments(op).size() == op.numResults();
    return {{fits ? &op : nullptr}};
  }
  static std::optional<Refusal> check(Operation& op) {
    if (of(op)) return std::nullopt;
    return unsupported(op.loc(), "`{}` is not a sequential loop over one range", op.name());
  }

  const LoopLike& model() const { return *op->as<LoopLike>(); }
  std::optional<LoopBoundMaps> bounds() const { return model().bounds(*op, 0); }
  Block& body() const { return op->region().front(); }
  Value* inductionVariable() const { return body().argument(0); }
  ValueRange inits() const { return op->operands().takeBack(op->numResults()); }
  ValueRange boundOperands() const { return op->operands().dropBack(op->numResults()); }
  ValueRange carriedArguments() const { return body().arguments().dropFront(); }
  Operation& yield() const { return *body().back(); }

  void setInits(ValueRange inits) const {
    unsigned position = op->numOperands() - op->numResults();
    for (Value* init : inits) op->setOperand(position++, init);
  }
  /// Puts a copy of the loop after it, which carries on from its results and takes over their uses.
  AnyForOp appendCopy() const {
    CloneMap map;
    AnyForOp next{{Builder::after(*op).clone(*op, map)}};
    op->replaceAllUsesWith(next->results());
    next.setInits(op->results());
    return next;
  }
  /// Puts a copy before it, from whose results it carries on.
  AnyForOp prependCopy() const {
    CloneMap map;
    AnyForOp previous{{Builder::before(*op).clone(*op, map)}};
    setInits(previous->results());
    return previous;
  }
  /// Puts one run of the body in the place of the loop. The rewriter stands before that.
  void replaceByBody(Rewriter& rewriter, Value* index, ValueRange carried) const {
    std::vector<Value*> arguments{index};
    append(arguments, carried);
    rewriter.replace(*op, rewriter.inlineBlock(body(), arguments));
  }
};

/// Such a loop whose bounds and step are three operands, as those of `scf.for` are. New bounds for
/// it are computed with `arith` ops (bound_arithmetic.h), and not with affine maps.
struct OperandForOp : AnyForOp {
  static OperandForOp of(Operation& op) {
    AnyForOp loop = AnyForOp::of(op);
    return {loop && loop.model().rangeOperands(op) ? loop : AnyForOp()};
  }

  RangeOperands range() const { return *model().rangeOperands(*op); }
  Value* lower() const { return range().lower->get(); }
  Value* upper() const { return range().upper->get(); }
  Value* step() const { return range().step->get(); }
  bool isUnsigned() const { return range().isUnsigned; }
  void setLower(Value* lower) const { range().lower->set(lower); }
  void setUpper(Value* upper) const { range().upper->set(upper); }
  void setStep(Value* step) const { range().step->set(step); }
};

/// Refuses a loop whose bounds can be changed neither as operands nor as the maps of `affine.for`.
inline std::optional<Refusal> checkTakesNewBounds(AnyForOp loop) {
  if (loop->is<AffineForOp>() || OperandForOp::of(*loop)) return std::nullopt;
  Refusal refusal = unsupported(loop.loc(), "`{}` cannot be given other bounds", loop->name());
  refusal.help = "the step `raise` makes it an `affine.for`, which can";
  return refusal;
}

}  // namespace minir
