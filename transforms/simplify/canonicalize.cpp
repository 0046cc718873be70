// The patterns for `arith`. Rules that need no new op are folds, and belong to the ops themselves.
#include <cstdint>
#include <optional>

#include "ir/dialects/arith.h"
#include "transforms/simplify/patterns.h"

namespace minir {
namespace {

/// `2 * x  =>  x * 2`
bool moveConstantRight(Operation& op, Rewriter& rewriter) {
  if (!op.has(Trait::Commutative) || !constantValue(op.operand(0)) || constantValue(op.operand(1)))
    return false;
  Value* constant = op.operand(0);
  op.setOperand(0, op.operand(1));
  op.setOperand(1, constant);
  rewriter.modified(op);
  return true;
}

/// `(x + 1) + 2  =>  x + (1 + 2)`, and the same for products. Integers wrap, so this is exact.
bool gatherConstants(Operation& op, Rewriter& rewriter) {
  std::optional<Opcode> opcode = opcodeOf(&op);
  if ((opcode != Opcode::AddI && opcode != Opcode::MulI) || !constantInteger(op.operand(1)))
    return false;
  Operation* inner = op.operand(0)->definingOp();
  if (opcodeOf(inner) != opcode || inner == &op || !constantInteger(inner->operand(1)))
    return false;
  auto first = static_cast<uint64_t>(*constantInteger(inner->operand(1)));
  auto second = static_cast<uint64_t>(*constantInteger(op.operand(1)));
  auto both = static_cast<int64_t>(opcode == Opcode::AddI ? first + second : first * second);
  op.setOperands({inner->operand(0), integerConstant(rewriter, op.result()->type(), both)});
  dropPoisonFlags(op);
  rewriter.modified(op);
  return true;
}

}  // namespace

PatternSet canonicalizationPatterns() {
  PatternSet patterns;
  patterns.add<ScalarOp>(moveConstantRight);
  patterns.add<ScalarOp>(gatherConstants);
  addAffinePatterns(patterns);
  addControlFlowPatterns(patterns);
  addResultPatterns(patterns);
  addShapePatterns(patterns);
  addTensorPatterns(patterns);
  return patterns;
}

}  // namespace minir
