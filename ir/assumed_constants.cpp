#include "ir/assumed_constants.h"

#include <cassert>
#include <utility>

#include "ir/constants.h"
#include "ir/context.h"

namespace minir {

AssumedConstants::AssumedConstants(Context& context, FunctionRef<Attr(const Value*)> lookup)
    : context_(context),
      lookup_(lookup),
      outer_(std::exchange(context.workspace().assumedConstants, &lookup_)) {}

AssumedConstants::~AssumedConstants() { context_.workspace().assumedConstants = outer_; }

Attr assumedValue(const Value* value) {
  const auto* assumed = value->context().workspace().assumedConstants;
  return assumed ? (*assumed)(value) : Attr();
}

FoldResult tryFold(Operation& op) {
  if (!op.isKnown() || op.numResults() != 1) return {};
  return op.has(Trait::Constant) ? FoldResult(op.property(0)) : op.kind().definition->foldOp(op);
}

FoldResult foldAssuming(Operation& op, Span<Attr> operands) {
  assert(operands.size() == op.numOperands());
  auto lookup = [&](const Value* value) {
    for (const Use& use : op.uses())
      if (use.get() == value && operands[use.index()]) return operands[use.index()];
    return Attr();
  };
  AssumedConstants assumption(op.context(), lookup);
  return tryFold(op);
}

}  // namespace minir
