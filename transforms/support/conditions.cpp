#include "transforms/support/conditions.h"

#include <vector>

namespace minir {
namespace {

IntegerSet whereNonNegative(AffineMap margins) {
  return IntegerSet::get(margins.context(), margins.numDims(), margins.numSymbols(),
                         margins.results(), std::vector<int64_t>(margins.numResults(), 0));
}

}  // namespace

AffineIfOp createIfNonNegative(Builder& builder, const AppliedMap& margins, Span<Type> resultTypes,
                               bool withElse) {
  return AffineIfOp::create(builder, whereNonNegative(margins.map), margins.operands, resultTypes,
                            withElse);
}

void requireNonNegative(AffineIfOp guard, const AppliedMap& margins) {
  guard.setCondition(whereNonNegative(margins.map), margins.operands);
}

void replaceByContainer(Operation& op, Operation& container, Block& block) {
  op.replaceAllUsesWith(container.results());
  for (Value* result : op.results()) container.result(result->index())->setName(result->name());
  op.moveTo(block, block.front());
  Builder builder = Builder::atEnd(block);
  if (op.numResults() > 0) AffineYieldOp::create(builder, op.results());
}

}  // namespace minir
