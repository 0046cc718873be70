#include "analysis/memory/buffer_flow.h"

#include <utility>

#include "analysis/control_flow/components.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/bufferization.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"

namespace minir {
namespace {

bool isFunctionArgument(const Value* value) {
  Block* block = value->parentBlock();
  if (!value->isBlockArgument() || !block->isEntry()) return false;
  return block->parentOp()->is<FunctionLike>() && block->region()->index() == 0;
}

/// A function, global or module is not executed where it stands.
bool isDeclaration(const Operation& op) {
  return op.isKnown() && (op.has(Trait::SymbolTable) || symbolName(op));
}

}  // namespace

std::vector<Value*> viewedOperands(Operation& op) {
  if (const ViewLike* view = op.as<ViewLike>()) return {view->viewSource(op)};
  if (opcodeOf(&op) == Opcode::Select && !op.operand(0)->type().is<ShapedType>())
    return {op.operand(1), op.operand(2)};
  if (op.is<ToBufferOp>() || op.is<ToTensorOp>()) return {op.operand(0)};
  return {};
}

BufferFlow::Origins BufferFlow::originsOf(Value* value) {
  if (isFunctionArgument(value)) return {Buffer::argument(value)};
  if (Operation* op = value->definingOp()) {
    if (op->is<Allocation>() && value->type().is<MemRefType>()) return {Buffer::allocation(value)};
    if (op->is<CallLike>()) return originsOfCallResult(value);
    if (const GlobalReference* reference = op->as<GlobalReference>()) {
      Operation* symbol = calls_.symbols().lookup(*op, reference->global(*op));
      return {symbol ? Buffer::global(*symbol) : Buffer::unknown()};
    }
    if (std::vector<Value*> viewed = viewedOperands(*op); !viewed.empty())
      return {.values = std::move(viewed)};
  }
  Inflow inflow = edges_.sources(value);
  return {inflow.isComplete ? BufferSet() : Buffer::unknown(),
          mapToVector(inflow.operands, [](Use* use) { return use->get(); })};
}

BufferFlow::Origins BufferFlow::originsOfCallResult(Value* result) {
  Operation& call = *result->definingOp();
  const CallSummary::Result& returned = calls_.summaryOf(call).results[result->index()];
  Origins origins;
  if (returned.mayBeNew) origins.buffers.insert(Buffer::allocation(result));
  for (Buffer buffer : returned.buffers) {
    if (buffer.is(BufferKind::Argument))
      origins.values.push_back(operandFor(call, buffer));
    else
      origins.buffers.insert(buffer);
  }
  return origins;
}

const BufferSet& BufferFlow::buffersOf(Value* value) {
  if (const BufferSet* known = buffers_.find(value)) return *known;
  if (Origins origins = originsOf(value); origins.values.empty())
    return buffers_[value] = std::move(origins.buffers);

  auto appendUnsolved = [&](Value* from, std::vector<Value*>& to) {
    for (Value* origin : originsOf(from).values)
      if (!buffers_.contains(origin)) to.push_back(origin);
  };
  forEachComponent<Value>({value}, appendUnsolved, [&](Span<Value*> component) {
    BufferSet all;
    for (Value* member : component) {
      Origins origins = originsOf(member);
      all.insert(origins.buffers);
      for (Value* origin : origins.values)
        if (const BufferSet* solved = buffers_.find(origin)) all.insert(*solved);
    }
    for (Value* member : component) buffers_[member] = all;
  });
  return buffers_[value];
}

void BufferFlow::appendEffect(EffectKind kind, Operation& op, Value* memref,
                              std::vector<BufferEffect>& effects) {
  if (!memref) return effects.push_back({kind, Buffer::anything(), &op, nullptr});
  for (Buffer buffer : buffersOf(memref)) effects.push_back({kind, buffer, &op, memref});
}

void BufferFlow::appendCallEffects(Operation& call, std::vector<BufferEffect>& effects) {
  const CallSummary& summary = calls_.summaryOf(call);
  for (size_t i = 0; i < kAccessKinds.size(); ++i) {
    for (Buffer buffer : summary.touched[i]) {
      if (buffer.is(BufferKind::Argument))
        appendEffect(kAccessKinds[i], call, operandFor(call, buffer), effects);
      else
        effects.push_back({kAccessKinds[i], buffer, &call, nullptr});
    }
  }
  for (Value* result : call.results())
    if (summary.results[result->index()].mayBeNew)
      effects.push_back({EffectKind::Allocate, Buffer::allocation(result), &call, result});
}

void BufferFlow::appendEffects(Operation& op, std::vector<BufferEffect>& effects) {
  if (op.is<CallLike>()) return appendCallEffects(op, effects);
  if (std::optional<std::vector<Effect>> own = getEffects(op)) {
    // `to_buffer` may allocate, but the buffer that it is traced to is not new.
    for (const Effect& effect : *own)
      if (effect.kind != EffectKind::Allocate || op.is<Allocation>())
        appendEffect(effect.kind, op, effect.buffer, effects);
  } else if (!isDeclaration(op)) {
    for (EffectKind kind : kAccessKinds) appendEffect(kind, op, nullptr, effects);
  }
}

std::vector<BufferEffect> BufferFlow::effectsWithin(Operation& op) {
  std::vector<BufferEffect> effects;
  walk(op, [&](Operation& nested) {
    if (&nested != &op && nested.is<FunctionLike>()) return WalkAction::Skip;
    appendEffects(nested, effects);
    return WalkAction::Continue;
  });
  return effects;
}

}  // namespace minir
