#include "transforms/support/expand_affine.h"

#include "ir/dialects/affine/operands.h"
#include "ir/dialects/arith.h"

namespace minir {
namespace {

struct AffineExpander {
  Builder& builder;
  ConstantPool& constants;
  const AppliedMap& applied;
  HashMap<AffineExpr, Value*> expanded = {};

  Value* constant(int64_t value) { return constants.index(*builder.nextOp(), value); }

  Value* expand(AffineExpr expr) {
    if (expr.isConstant()) return constant(expr.value());
    if (!expr.isBinary()) return operandOfVariable(expr, applied.map.numDims(), applied.operands);
    if (Value* const* known = expanded.find(expr)) return *known;
    Value* value = expandBinary(expr);
    expanded.insert(expr, value);
    return value;
  }

  Value* expandBinary(AffineExpr expr) {
    Value* lhs = expand(expr.lhs());
    // `a - b` is stored as `a + b * -1`.
    AffineExpr term = expr.rhs();
    if (expr.kind() == NodeKind::Add && term.kind() == NodeKind::Mul && term.rhs().isConstant() &&
        term.rhs().value() == -1)
      return createBinary(builder, Opcode::SubI, lhs, expand(term.lhs()));
    Value* rhs = expand(term);
    switch (expr.kind()) {
      case NodeKind::Add: return createBinary(builder, Opcode::AddI, lhs, rhs);
      case NodeKind::Mul: return createBinary(builder, Opcode::MulI, lhs, rhs);
      case NodeKind::FloorDiv: return createBinary(builder, Opcode::FloorDivSI, lhs, rhs);
      case NodeKind::CeilDiv: return createBinary(builder, Opcode::CeilDivSI, lhs, rhs);
      default: return expandMod(lhs, rhs);
    }
  }

  /// `arith.remsi` has the sign of the dividend, whereas `mod` is never negative.
  Value* expandMod(Value* dividend, Value* divisor) {
    Value* remainder = createBinary(builder, Opcode::RemSI, dividend, divisor);
    Value* isNegative = createCmpI(builder, IntPredicate::Slt, remainder, constant(0));
    Value* raised = createBinary(builder, Opcode::AddI, remainder, divisor);
    return createSelect(builder, isNegative, raised, remainder);
  }
};

}  // namespace

std::vector<Value*> expandAffineMap(Builder& builder, ConstantPool& constants,
                                    const AppliedMap& applied) {
  AffineExpander expander{builder, constants, applied};
  return mapToVector(applied.map.results(), [&](AffineExpr expr) { return expander.expand(expr); });
}

}  // namespace minir
