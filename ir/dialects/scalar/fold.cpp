// Folding `arith` and `math` ops to a constant or to a value that exists.
//
//   2 + 3  =>  5        x + 0  =>  x        x - x  =>  0        trunci(extsi(x))  =>  x
//
// Every rule holds for all operands on which the op is defined. So for floats `x + -0.0` folds, but
// not `x + 0.0` (x may be -0.0) or `x * 0.0` (x may be a NaN). A tensor or vector counts as a
// constant if all its elements are equal.
#include <array>
#include <cmath>

#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

/// Whether there are constants of this type, or of its elements.
bool hasFoldableConstants(Type type) {
  Type element = type.elementTypeOrSelf();
  if (auto real = element.as<FloatType>()) return real.format() != FloatFormat::Other;
  return element.isIntegerOrIndex() && element.bitWidth() >= 1 && element.bitWidth() <= 64;
}

/// `element` in the shape of the op's result.
FoldResult uniformResult(const Operation& op, Attr element) {
  auto shaped = op.result()->type().as<ShapedType>();
  if (!element || !shaped) return element;
  if (!shaped.hasStaticShape() || shaped.is<MemRefType>()) return {};
  return Attr(DenseElementsAttr::get(shaped, {element}));
}

FoldResult integerResult(const Operation& op, int64_t value) {
  Type type = op.result()->type();
  if (!hasFoldableConstants(type)) return {};
  return uniformResult(op, IntegerAttr::get(type.elementTypeOrSelf(), value));
}

FoldResult foldConstantOperands(Opcode opcode, const Operation& op) {
  std::array<Attr, 3> operands;
  for (unsigned i = 0; i < op.numOperands(); ++i) {
    operands[i] = uniformConstant(op.operand(i));
    if (!operands[i]) return {};
  }
  if (!hasFoldableConstants(op.result()->type())) return {};
  return uniformResult(op, evaluateScalarOp(opcode, op, {operands.data(), op.numOperands()}));
}

/// `x op x`
FoldResult foldEqualOperands(Opcode opcode, const Operation& op) {
  using enum Opcode;
  using enum IntPredicate;
  if (contains(Span<Opcode>{SubI, XOrI, RemSI, RemUI}, opcode)) return integerResult(op, 0);
  if (contains(Span<Opcode>{AndI, OrI, MaxSI, MaxUI, MinSI, MinUI, MaximumF, MinimumF, MaxNumF,
                            MinNumF, CopySign},
               opcode))
    return op.operand(0);
  if (opcode != CmpI) return {};
  return integerResult(
      op, contains(Span<IntPredicate>{Eq, Sle, Sge, Ule, Uge}, intPredicate(op)) ? 1 : 0);
}

/// `x op constant`, for integers.
FoldResult foldIntegerIdentity(Opcode opcode, const Operation& op, Value* x, IntegerAttr constant) {
  using enum Opcode;
  int64_t value = constant.value();
  int64_t smallest = INT64_MIN >> (64 - constant.type().bitWidth());
  // For a constant that leaves x as it is, and one that is the result whatever x is.
  auto either = [&](int64_t identity, int64_t absorbing) -> FoldResult {
    if (constant == IntegerAttr::get(constant.type(), identity)) return x;
    return value == absorbing ? uniformResult(op, constant) : FoldResult();
  };
  switch (opcode) {
    case AddI:
    case SubI:
    case XOrI:
    case ShLI:
    case ShRSI:
    case ShRUI: return value == 0 ? x : FoldResult();
    case DivSI:
    case DivUI:
    case CeilDivSI:
    case CeilDivUI:
    case FloorDivSI:
    case FPowI:
    case IPowI: return value == 1 ? x : FoldResult();
    case RemSI:
    case RemUI: return value == 1 ? integerResult(op, 0) : FoldResult();
    case MulI: return either(1, 0);
    case AndI:
    case MinUI: return either(-1, 0);
    case OrI:
    case MaxUI: return either(0, -1);
    case MaxSI: return either(smallest, ~smallest);
    case MinSI: return either(~smallest, smallest);
    default: return {};
  }
}

/// `x op constant`, for floats.
FoldResult foldFloatIdentity(Opcode opcode, Value* x, double constant) {
  using enum Opcode;
  bool isIdentity = false;
  if (opcode == AddF || opcode == SubF)
    isIdentity = constant == 0.0 && std::signbit(constant) == (opcode == AddF);
  if (opcode == MulF || opcode == DivF) isIdentity = constant == 1.0;
  if (opcode == MaximumF || opcode == MinimumF)
    isIdentity = std::isinf(constant) && std::signbit(constant) == (opcode == MaximumF);
  return isIdentity ? x : FoldResult();
}

/// The operand of `value`'s op, if that is an `opcode` whose other operand is `other`.
Value* operandBeside(Value* value, Opcode opcode, const Value* other) {
  Operation* op = value->definingOp();
  if (opcodeOf(op) != opcode) return nullptr;
  if (op->operand(1) == other) return op->operand(0);
  return op->has(Trait::Commutative) && op->operand(0) == other ? op->operand(1) : nullptr;
}

/// `lhs op rhs`, where the rules look for a constant on the right and another op on the left.
FoldResult foldOrderedOperands(Opcode opcode, const Operation& op, Value* lhs, Value* rhs) {
  Attr constant = uniformConstant(rhs);
  FoldResult folded;
  if (auto integer = constant.as<IntegerAttr>())
    folded = foldIntegerIdentity(opcode, op, lhs, integer);
  if (auto real = constant.as<FloatAttr>()) folded = foldFloatIdentity(opcode, lhs, real.value());
  if (folded) return folded;
  // (a - b) + b, (a + b) - b and (a ^ b) ^ b are all a.
  if (opcode == Opcode::AddI) return operandBeside(lhs, Opcode::SubI, rhs);
  if (opcode == Opcode::SubI) return operandBeside(lhs, Opcode::AddI, rhs);
  if (opcode == Opcode::XOrI) return operandBeside(lhs, Opcode::XOrI, rhs);
  return {};
}

FoldResult foldBinary(Opcode opcode, const Operation& op) {
  Value* lhs = op.operand(0);
  Value* rhs = op.operand(1);
  if (lhs == rhs) return foldEqualOperands(opcode, op);
  FoldResult folded = foldOrderedOperands(opcode, op, lhs, rhs);
  if (folded || !op.has(Trait::Commutative)) return folded;
  return foldOrderedOperands(opcode, op, /*lhs=*/op.operand(1), /*rhs=*/op.operand(0));
}

/// Whether `outer(inner(x))` is x, given that it has the type of x.
bool undoesCast(Opcode outer, Opcode inner, Type original, Type between) {
  using enum Opcode;
  switch (outer) {
    case NegF:
    case Bitcast: return inner == outer;
    case TruncI: return inner == ExtSI || inner == ExtUI;
    case TruncF: return inner == ExtF;
    // From an index to `i32` and back loses the high bits.
    case IndexCast:
    case IndexCastUI:
      return (inner == IndexCast || inner == IndexCastUI) &&
             between.elementTypeOrSelf().bitWidth() >= original.elementTypeOrSelf().bitWidth();
    default: return false;
  }
}

FoldResult foldUnary(Opcode opcode, const Operation& op) {
  Value* operand = op.operand(0);
  Type type = op.result()->type();
  if (opcode == Opcode::Bitcast && operand->type() == type) return operand;
  std::optional<Opcode> inner = opcodeOf(operand->definingOp());
  if (!inner) return {};
  Value* original = operand->definingOp()->operand(0);
  if (original->type() == type && undoesCast(opcode, *inner, type, operand->type()))
    return original;
  return {};
}

FoldResult foldSelect(const Operation& op) {
  Value* condition = op.operand(0);
  Value* ifTrue = op.operand(1);
  Value* ifFalse = op.operand(2);
  if (ifTrue == ifFalse) return ifTrue;
  if (auto known = uniformConstant(condition).as<IntegerAttr>())
    return known.value() != 0 ? ifTrue : ifFalse;
  if (ifTrue->type() == condition->type() &&
      uniformConstant(ifTrue) == IntegerAttr::getBool(op.context(), true) &&
      uniformConstant(ifFalse) == IntegerAttr::getBool(op.context(), false))
    return condition;
  // `a == b ? a : b` is b, and `a != b ? a : b` is a.
  Operation* test = condition->definingOp();
  if (opcodeOf(test) != Opcode::CmpI || intPredicate(*test) > IntPredicate::Ne) return {};
  if (!contains(test->operands(), ifTrue) || !contains(test->operands(), ifFalse)) return {};
  return intPredicate(*test) == IntPredicate::Eq ? ifFalse : ifTrue;
}

}  // namespace

Attr uniformConstant(const Value* value) {
  Attr constant = constantValue(value);
  if (!constant || !hasFoldableConstants(value->type()) || value->type().is<MemRefType>())
    return {};
  if (auto elements = constant.as<DenseElementsAttr>())
    return elements.isSplat() && elements.type().numElements() != 0 ? elements.elementAt(0)
                                                                    : Attr();
  return constant.is<IntegerAttr>() || constant.is<FloatAttr>() ? constant : Attr();
}

FoldResult foldScalarOp(Opcode opcode, Operation& op) {
  if (opcode == Opcode::Select) return foldSelect(op);
  if (FoldResult constant = foldConstantOperands(opcode, op)) return constant;
  if (op.numOperands() == 1) return foldUnary(opcode, op);
  return op.numOperands() == 2 ? foldBinary(opcode, op) : FoldResult();
}

}  // namespace minir
