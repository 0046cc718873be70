// The two ways to fall back on what an op stands for. See ir/interfaces/decomposable.h.
#include <vector>

#include "ir/dialects/scf.h"
#include "ir/interfaces/decomposable.h"

namespace minir {
namespace {

/// Returns the first new op, or what followed `op` if there is none.
Operation* replaceByDecomposition(Operation& op) {
  Block& block = *op.block();
  Operation* previous = op.previous();
  Rewriter rewriter = Builder::before(op);
  rewriter.replace(op, op.as<Decomposable>()->decompose(op, rewriter));
  return previous ? previous->next() : block.front();
}

}  // namespace

int64_t decomposeOps(Operation& root, FunctionRef<bool(Operation&)> isWanted) {
  int64_t count = 0;
  for (Region& region : root.regions()) {
    for (Block& block : region.blocks()) {
      for (Operation* op = block.front(); op;) {
        if (isDecomposable(*op) && isWanted(*op)) {
          op = replaceByDecomposition(*op);
          ++count;
        } else {
          count += decomposeOps(*op, isWanted);
          op = op->next();
        }
      }
    }
  }
  return count;
}

Region& decomposition(Operation& op) {
  Builder builder(op.context(), op.loc());
  Region& region = builder.create<ExecuteRegionOp>({.numRegions = 1})->region();
  Block& block = region.addBlock(op.operands().types());
  builder.setPlace(block, nullptr);
  CloneMap map;
  Operation* copy = builder.clone(op, map);
  for (Value* argument : block.arguments()) {
    argument->setName(op.operand(argument->index())->name());
    copy->setOperand(argument->index(), argument);
  }
  builder.create<YieldOp>({.operands = copy->results()});
  replaceByDecomposition(*copy);
  return region;
}

}  // namespace minir
