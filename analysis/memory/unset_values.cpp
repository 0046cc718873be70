#include "analysis/memory/unset_values.h"

#include <algorithm>
#include <optional>

#include "analysis/loops/index_range.h"
#include "analysis/memory/call_graph.h"
#include "ir/constants.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// A value that is computed from more others than this counts as unset.
constexpr size_t kMostValuesBehindBound = 64;

/// Whether the op gives a proper number whenever its operands are proper numbers.
bool makesNoPoison(Operation& op) {
  if (op.is<AffineApplyOp>() || op.is<AffineMinOp>() || op.is<AffineMaxOp>()) return true;
  std::optional<Opcode> opcode = opcodeOf(&op);
  bool isShift = opcode == Opcode::ShLI || opcode == Opcode::ShRSI || opcode == Opcode::ShRUI;
  return opcode && op.operand(0)->type().isIntegerOrIndex() && !isExact(op) &&
         !hasFlag(op, Overflow::NoSignedWrap) && !hasFlag(op, Overflow::NoUnsignedWrap) &&
         (!isShift || isRingArithmetic(op));
}

/// The arguments of its function that `root` is computed from. Nothing if it may be unset whatever
/// they are.
std::optional<std::vector<Value*>> argumentsBehind(Value* root) {
  std::vector<Value*> values = {root}, arguments;
  for (size_t next = 0; next < values.size(); ++next) {
    if (values.size() > kMostValuesBehindBound) return std::nullopt;
    Value* value = values[next];
    Operation* op = value->definingOp();
    Operation& owner = *value->parentBlock()->parentOp();
    const LoopLike* loop = owner.as<LoopLike>();
    if (std::optional<int64_t> number = constantInteger(value)) {
      if (IndexRange{*number, *number}.mayBeFar()) return std::nullopt;
    } else if (op && makesNoPoison(*op)) {
      for (Value* operand : op->operands())
        if (!contains(values, operand)) values.push_back(operand);
    } else if (op) {
      if (!op->is<MemRefDimOp>() && !op->is<TensorDimOp>()) return std::nullopt;
    } else if (owner.is<FunctionLike>() && value->parentBlock() == &owner.region().front()) {
      arguments.push_back(value);
    } else if (!loop || !contains(loop->inductionVariables(owner), value)) {
      return std::nullopt;
    }
  }
  return arguments;
}

}  // namespace

bool UnsetValues::mayBeUnset(Value* value) {
  std::optional<std::vector<Value*>> arguments = argumentsBehind(value);
  if (!arguments) return true;
  if (arguments->empty()) return false;
  Operation* top = value->parentBlock()->parentOp();
  while (top->parentOp()) top = top->parentOp();
  if (analysed_.insert(top)) analyseCalls(*top);
  return std::ranges::any_of(*arguments,
                             [&](Value* each) { return unsetArguments_.contains(each); });
}

// Finds the arguments that some call gives an unset value, and follows them through further calls.
void UnsetValues::analyseCalls(Operation& top) {
  ValueMap<std::vector<Value*>> passedTo;
  std::vector<Value*> pending;
  walk(top, [&](Operation& call) {
    Operation* callee = calls_.calleeOf(call);
    if (!callee) return;
    ValueRange operands = call.as<CallLike>()->arguments(call);
    for (Value* parameter : callee->region().arguments()) {
      if (!parameter->type().isIntegerOrIndex()) continue;
      auto sources = argumentsBehind(operands[parameter->index()]);
      if (!sources) pending.push_back(parameter);
      for (Value* source : sources.value_or(std::vector<Value*>()))
        passedTo[source].push_back(parameter);
    }
  });
  while (!pending.empty()) {
    Value* argument = pending.back();
    pending.pop_back();
    if (unsetArguments_.insert(argument)) append(pending, passedTo[argument]);
  }
}

}  // namespace minir
