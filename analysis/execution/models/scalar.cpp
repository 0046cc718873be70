// The ops of `arith` and `math`. On numbers each is one instruction, from integers.cpp or
// floats.cpp; on tensors and vectors it is the same instruction in a loop over the elements.
#include <string_view>
#include <vector>

#include "analysis/execution/models/models.h"
#include "analysis/execution/models/numbers.h"
#include "ir/context.h"
#include "ir/dialects/arith.h"

namespace minir::execution {
namespace {

/// Only the condition has to be initialised.
const Instruction* runSelect(const Instruction& instruction, Machine& machine) {
  const Datum& condition = machine[instruction.a];
  if (!condition.isDefined) return runOnUndefined(instruction, machine);
  const Datum& chosen = machine[condition.bits != 0 ? instruction.b : instruction.c];
  machine[instruction.result].bits = chosen.bits;
  machine[instruction.result].isDefined = chosen.isDefined;
  return &instruction + 1;
}

void decodeConstantOp(ConstantOp constant, Decoder& decoder) {
  Value* result = constant->result();
  NumberType type = NumberType::of(result->type());
  if (auto integer = constant.value().as<IntegerAttr>())
    return decoder.bindConstant(result, type.wrap(integer.value()));
  if (auto real = constant.value().as<FloatAttr>())
    return decoder.bindConstant(result, type.wrap(real.bits()));
  auto elements = constant.value().as<DenseElementsAttr>();
  if (!elements) return decoder.refuse();
  decoder.compute([=](RunningOp& op) { op.set(0, op.machine().constant(result, elements)); });
}

void decodeElementwise(Operation& op, Opcode opcode, Decoder& decoder) {
  Registers operands = decoder.of(op.operands());
  Register result = decoder.of(op.result());
  auto type = op.result()->type().as<ShapedType>();
  if (!type.hasRank()) return decoder.refuse();
  decoder.compute([type](RunningOp& running) {
    const std::vector<int64_t>& sizes = running.view(0).sizes;
    for (size_t index = 1; index < running.numInputs(); ++index)
      if (running.view(index).sizes != sizes)
        trap("the operands have different shapes: {} and {}", formatShape(sizes),
             formatShape(running.view(index).sizes));
    requireType(running.view(0), type);
    running.allocate(0, sizes);
  });
  Registers subscripts = indexTemporaries(decoder, type.rank());
  appendElementLoops(decoder, result, subscripts, [&] {
    Registers elements = mapToVector(operands, [&](Register operand) {
      Register element = decoder.temporary(decoder.typeOf(operand).elementTypeOrSelf());
      decoder.load(element, operand, subscripts);
      return element;
    });
    Register computed = decoder.temporary(type.elementType());
    appendScalar(decoder, opcode, computed, elements, &op);
    decoder.store(computed, result, subscripts);
  });
  decoder.release(operands);
}

void decodeScalarOp(OpHandle op, Decoder& decoder) {
  Opcode opcode = *opcodeOf(op.op);
  if (op->operand(0)->type().is<ShapedType>()) {
    if (op->operand(0)->type().is<MemRefType>()) return decoder.refuse();
    return decodeElementwise(*op, opcode, decoder);
  }
  if (op->result()->type().is<ShapedType>())  // A select of one whole thing or another.
    return decoder.compute(
        [](RunningOp& select) { select.set(0, select.take(select.integer(0) != 0 ? 1 : 2)); });
  appendScalar(decoder, opcode, decoder.of(op->result()), decoder.of(op->operands()), op.op);
}

}  // namespace

const Instruction* runOnUndefined(const Instruction& instruction, Machine& machine) {
  if (machine.options().role != Role::Transformed)
    for (Register operand : {instruction.a, instruction.b, instruction.c}) machine.defined(operand);
  machine[instruction.result].isDefined = false;
  return &instruction + 1;
}

void appendScalar(Decoder& decoder, Opcode opcode, Register result, Span<Register> operands,
                  const Operation* flags) {
  Instruction instruction{.result = result,
                          .a = operands[0],
                          .b = operands.size() > 1 ? operands[1] : 0,
                          .c = operands.size() > 2 ? operands[2] : 0,
                          .type = NumberType::of(decoder.typeOf(operands[0])),
                          .resultType = NumberType::of(decoder.typeOf(result))};
  if (opcode == Opcode::Select) {
    instruction.run = runSelect;
  } else if (!instruction.type.isToken && !instruction.resultType.isToken) {
    instruction.run = floatHandler(opcode, instruction.type.format, flags, instruction.immediate);
    if (!instruction.run) instruction.run = integerHandler(opcode, flags, instruction.immediate);
  }
  if (!instruction.run) return decoder.refuse();
  decoder.append(std::move(instruction));
}

Register appendComparison(Decoder& decoder, IntPredicate predicate, Register a, Register b) {
  Register holds = decoder.temporary();
  decoder.append({.run = integerComparison(predicate), .result = holds, .a = a, .b = b});
  return holds;
}

void attachScalarModels(OpRegistry& registry) {
  attachModel(registry, decodeConstantOp);
  std::vector<std::string_view> names;
  for (const OpKind& kind : registry.kinds())
    if (kind.interfaces[ScalarOp::kSlot]) names.push_back(kind.name);
  attachModel(registry, decodeScalarOp, names);
}

}  // namespace minir::execution
