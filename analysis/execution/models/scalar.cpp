// The ops of `arith` and `math`. On numbers each is one instruction, from integers.cpp or
// floats.cpp; on tensors and vectors it is the same instruction in a loop over the elements.
#include <vector>

#include "analysis/execution/models/models.h"
#include "analysis/execution/models/numbers.h"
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

void decodeConstantOp(ConstantOp constant, CodeBuilder& code) {
  Value* result = constant->result();
  NumberType type = NumberType::of(result->type());
  if (auto integer = constant.value().as<IntegerAttr>())
    return code.bindConstant(result, type.wrap(integer.value()));
  if (auto real = constant.value().as<FloatAttr>())
    return code.bindConstant(result, type.wrap(real.bits()));
  auto elements = constant.value().as<DenseElementsAttr>();
  if (!elements) return code.refuse();
  code.perform({}, [=](MachineOp& op) { op.set(0, op.machine.constant(result, elements)); });
}

void allocateElementwiseResult(MachineOp& op) {
  const std::vector<int64_t>& sizes = op.view(0).sizes;
  for (size_t index = 1; index < op.numInputs(); ++index)
    if (op.view(index).sizes != sizes)
      trap("the operands have different shapes: {} and {}", formatShape(sizes),
           formatShape(op.view(index).sizes));
  requireType(op.view(0), op.resultType());
  op.allocate(0, sizes);
}

void decodeElementwise(Operation& op, Opcode opcode, CodeBuilder& code) {
  Registers operands = code.of(op.operands());
  Register result = code.of(op.result());
  auto type = op.result()->type().as<ShapedType>();
  if (!type.hasRank()) return code.refuse();
  code.perform(operands, allocateElementwiseResult);
  Registers subscripts = code.newIndices(type.rank());
  appendElementLoops(code, result, subscripts, [&] {
    Registers elements = mapToVector(operands, [&](Register operand) {
      Register element = code.temporary(code.typeOf(operand).elementTypeOrSelf());
      code.load(element, operand, subscripts);
      return element;
    });
    Register computed = code.temporary(type.elementType());
    appendScalar(code, opcode, computed, elements, &op);
    code.store(computed, result, subscripts);
  });
  code.release(operands);
}

void decodeScalarOp(OpHandle op, CodeBuilder& code) {
  Opcode opcode = *opcodeOf(op.op);
  if (op->operand(0)->type().is<ShapedType>()) {
    if (op->operand(0)->type().is<MemRefType>()) return code.refuse();
    return decodeElementwise(*op, opcode, code);
  }
  if (op->result()->type().is<ShapedType>())  // A select of one whole thing or another.
    return code.perform(code.of(op->operands()), [](MachineOp& select) {
      select.set(0, select.take(select.integer(0) != 0 ? 1 : 2));
    });
  appendScalar(code, opcode, code.of(op->result()), code.of(op->operands()), op.op);
}

}  // namespace

const Instruction* runOnUndefined(const Instruction& instruction, Machine& machine) {
  if (machine.role != Role::Transformed)
    for (Register operand : {instruction.a, instruction.b, instruction.c}) machine.defined(operand);
  machine[instruction.result].isDefined = false;
  return &instruction + 1;
}

void appendScalar(CodeBuilder& code, Opcode opcode, Register result, Span<Register> operands,
                  const Operation* flags) {
  Instruction instruction{.result = result,
                          .a = operands[0],
                          .b = operands.size() > 1 ? operands[1] : 0,
                          .c = operands.size() > 2 ? operands[2] : 0,
                          .type = NumberType::of(code.typeOf(operands[0])),
                          .resultType = NumberType::of(code.typeOf(result))};
  if (opcode == Opcode::Select) {
    instruction.run = runSelect;
  } else if (!instruction.type.isToken && !instruction.resultType.isToken) {
    instruction.run = floatHandler(opcode, instruction.type.format, flags, instruction.immediate);
    if (!instruction.run) instruction.run = integerHandler(opcode, flags, instruction.immediate);
  }
  if (!instruction.run) return code.refuse();
  code.append(std::move(instruction));
}

Register appendComparison(CodeBuilder& code, IntPredicate predicate, Register a, Register b) {
  Register holds = code.newIndex();
  code.append({.run = integerComparison(predicate), .result = holds, .a = a, .b = b});
  return holds;
}

void addScalarModels(ModelTable models) {
  models.addEach(decodeConstantOp);
  for (const OpKind& kind : models.registry.kinds())
    if (kind.interfaces[ScalarOp::kSlot]) models.add({kind.name}, decodeScalarOp);
}

}  // namespace minir::execution
