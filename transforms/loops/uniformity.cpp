#include "transforms/loops/uniformity.h"

#include "analysis/memory/effects.h"
#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// Whether lanes can go through the op's regions together, as long as its bounds or condition are
/// uniform.
bool canShareControl(Operation& op) {
  if (auto loop = op.as<ForOp>())
    return loop.inductionVariable()->type().isIndex() && !loop.isUnsigned();
  return op.is<AffineForOp>() || op.is<AffineIfOp>() || op.is<IfOp>();
}

}  // namespace

bool isLaneType(Type type) {
  if (auto real = type.as<FloatType>()) return real.format() != FloatFormat::Other;
  return type.isIndex() ||
         (type.isSignlessInteger() && type.bitWidth() >= 1 && type.bitWidth() <= 64);
}

std::optional<Subscripted> elementAccessOf(Operation& op) {
  if (op.is<AffineLoadOp>() || op.is<AffineStoreOp>()) return op.as<AffineAccess>()->access(op, 0);
  const IndexedAccess* indexed = op.as<IndexedAccess>();
  if (!indexed || !indexed->accessed(op)->type().is<MemRefType>()) return std::nullopt;
  return Subscripted{.buffer = indexed->accessed(op), .operands = indexed->indices(op)};
}

Uniformity::Uniformity(AffineForOp loop) : loop_(loop) {
  for (Value* argument : loop.body().arguments()) markVarying(argument);
  // An allocation or a call has to happen for each lane, even with uniform operands.
  walk(loop.body(), [&](Operation& op) {
    if (canShareControl(op)) return WalkAction::Continue;
    if (!elementAccessOf(op) && !isMemoryEffectFree(op)) markDiffering(op);
    return WalkAction::Skip;
  });
  while (!pending_.empty()) {
    Value* value = pending_.back();
    pending_.pop_back();
    for (Use& use : value->uses()) follow(use);
  }

  strides_[loop.inductionVariable()] = loop.step();
  walk(loop.body(), [&](Operation& op) {
    if (op.numResults() == 1 && op.result()->type().isIndex() && varies(op.result()))
      if (std::optional<int64_t> stride = findStride(op)) strides_[op.result()] = *stride;
  });
}

bool Uniformity::isShared(Operation& op) const { return canShareControl(op) && !differs(op); }

void Uniformity::markVarying(Value* value) {
  if (varying_.insert(value)) pending_.push_back(value);
}

void Uniformity::markDiffering(Operation& op) {
  if (!differing_.insert(&op)) return;
  for (Value* result : op.results()) markVarying(result);
}

/// A varying value is yielded or carried at that position of a loop or conditional.
void Uniformity::markPassedOn(Operation& op, unsigned position) {
  if (!isLaneType(op.result(position)->type())) return markDiffering(op);
  markVarying(op.result(position));
  if (ValueRange arguments = op.region().arguments(); !arguments.empty())
    markVarying(arguments[1 + position]);
}

void Uniformity::follow(Use& use) {
  Operation& user = *use.owner();
  Operation* closed = nullptr;
  for (Operation* around = user.parentOp(); around != loop_.op; around = around->parentOp())
    if (!canShareControl(*around)) closed = around;
  if (closed) return markDiffering(*closed);
  if (&user == &loop_.yield()) return;
  if (user.has(Trait::Terminator)) return markPassedOn(*user.parentOp(), use.index());

  bool isLoop = canShareControl(user) && !user.region().arguments().empty();
  unsigned firstInit = user.numOperands() - (isLoop ? user.numResults() : 0);
  if (use.index() >= firstInit) return markPassedOn(user, use.index() - firstInit);
  markDiffering(user);
}

std::optional<int64_t> Uniformity::strideOf(const Value* value) const {
  if (!varies(value)) return 0;
  const int64_t* stride = strides_.find(value);
  return stride ? std::optional(*stride) : std::nullopt;
}

SmallVector<std::optional<int64_t>> Uniformity::stridesOf(const Subscripted& access) const {
  SmallVector<std::optional<int64_t>> strides;
  if (access.map)
    for (AffineExpr subscript : access.map.results())
      strides.push_back(strideOf(subscript, access.map.numDims(), access.operands));
  else
    for (Value* subscript : access.operands) strides.push_back(strideOf(subscript));
  return strides;
}

std::optional<int64_t> Uniformity::strideOf(AffineExpr expr, unsigned numDims,
                                            ValueRange operands) const {
  if (expr.isConstant()) return 0;
  if (!expr.isBinary())
    return strideOf(operands[expr.position() + (expr.kind() == NodeKind::Dim ? 0 : numDims)]);
  std::optional<int64_t> lhs = strideOf(expr.lhs(), numDims, operands);
  std::optional<int64_t> rhs = strideOf(expr.rhs(), numDims, operands);
  if (!lhs || !rhs) return std::nullopt;
  if (expr.kind() == NodeKind::Add) return (CheckedInt(*lhs) + *rhs).get();
  if (expr.kind() == NodeKind::Mul && expr.rhs().isConstant())
    return (CheckedInt(*lhs) * expr.rhs().value()).get();
  return lhs == 0 && rhs == 0 ? lhs : std::nullopt;
}

std::optional<int64_t> Uniformity::findStride(Operation& op) const {
  if (auto apply = op.as<AffineApplyOp>())
    return strideOf(apply.map().result(0), apply.map().numDims(), op.operands());
  std::optional<Opcode> opcode = opcodeOf(&op);
  if (opcode != Opcode::AddI && opcode != Opcode::SubI && opcode != Opcode::MulI) return {};
  std::optional<int64_t> lhs = strideOf(op.operand(0)), rhs = strideOf(op.operand(1));
  if (!lhs || !rhs) return std::nullopt;
  if (opcode == Opcode::AddI) return (CheckedInt(*lhs) + *rhs).get();
  if (opcode == Opcode::SubI) return (CheckedInt(*lhs) - *rhs).get();
  if (auto factor = constantInteger(op.operand(1))) return (CheckedInt(*lhs) * *factor).get();
  if (auto factor = constantInteger(op.operand(0))) return (CheckedInt(*rhs) * *factor).get();
  return std::nullopt;
}

}  // namespace minir
