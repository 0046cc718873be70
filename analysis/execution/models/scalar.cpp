// The ops of `arith` and `math`. On numbers each is one instruction, from integers.cpp or
// floats.cpp. For tensors and vectors, families.cpp puts that in a loop over the elements.
#include <vector>

#include "analysis/execution/models/models.h"
#include "analysis/execution/models/numbers.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/arith_extended.h"
#include "ir/dialects/ub.h"
#include "ir/elements.h"

namespace minir::execution {
namespace {

/// Only the condition has to be initialised.
const Instruction* runSelect(const Instruction& instruction, Machine& machine) {
  const Datum& condition = machine[instruction.a];
  if (!condition.isDefined) {
    machine[instruction.result] = machine.computeWithUndefined({instruction.a});
    return &instruction + 1;
  }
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
  Expected<DenseElementsAttr, std::string> elements = constant.value().as<ElementsAttr>().dense();
  code.perform({}, [=](MachineOp& op) {
    if (!elements) stop(StopKind::NotExecutable, "{}", elements.failure());
    op.set(0, op.machine.constant(result, *elements));
  });
}

/// A select of one whole memref, tensor or vector, or another.
void selectWhole(MachineOp& op) {
  if (op.input(0).isDefined) return op.set(0, op.take(op.integer(0) != 0 ? 1 : 2));
  Datum poison = op.computeWithUndefined();
  if (op.resultType().is<MemRefType>() || !op.resultType().hasStaticShape())
    return op.set(0, poison);
  op.memory.fill(op.allocate(0, toVector(op.resultType().shape())), poison);
}

/// Of a vector or tensor, each element is uninitialised, so that they can be filled one by one.
void performPoison(MachineOp& op) {
  ShapedType type = op.resultType();
  if (!type || type.is<MemRefType>() || !type.hasStaticShape()) return op.set(0, Datum());
  op.allocate(0, toVector(type.shape()));
}

/// Of the product, by adding `a` for each bit of `b` and halving.
int64_t upperHalfOf(NumberType type, uint64_t a, uint64_t b, bool isSigned) {
  uint64_t upper = 0;
  for (unsigned bit = 0; bit < type.width; ++bit)
    upper = (b >> bit & 1) == 0 ? upper / 2 : upper / 2 + a / 2 + (upper & a & 1);
  // A sign bit counts as -2^(width - 1), where the loop took it for +2^(width - 1).
  if (isSigned && type.wrap(a) < 0) upper -= b;
  if (isSigned && type.wrap(b) < 0) upper -= a;
  return static_cast<int64_t>(upper);
}

void decodeExtended(OpHandle extended, CodeBuilder& code) {
  NumberType type = NumberType::of(extended->operand(0)->type());
  if (type.isToken) return code.refuse();
  bool isSum = extended->is<AddUIExtendedOp>(), isSigned = extended->is<MulSIExtendedOp>();
  code.perform(code.of(extended->operands()), [=](MachineOp& op) {
    if (!op.input(0).isDefined || !op.input(1).isDefined) {
      Datum poison = op.computeWithUndefined();
      op.set(0, poison);
      return op.set(1, poison);
    }
    uint64_t a = type.toUnsigned(op.integer(0)), b = type.toUnsigned(op.integer(1));
    op.setInteger(0, static_cast<int64_t>(isSum ? a + b : a * b));
    op.setInteger(1, isSum ? type.toUnsigned(static_cast<int64_t>(a + b)) < a
                           : upperHalfOf(type, a, b, isSigned));
  });
}

}  // namespace

void decodeScalarOp(Operation& op, CodeBuilder& code) {
  Registers operands = code.of(op.operands());
  Register result = code.of(op.result());
  if (code.typeOf(operands.front()).is<ShapedType>()) return code.refuse();
  if (code.typeOf(result).is<ShapedType>()) return code.perform(operands, selectWhole);
  appendScalar(code, *opcodeOf(&op), result, operands, &op);
}

const Instruction* runOnUndefined(const Instruction& instruction, Machine& machine) {
  machine[instruction.result] =
      machine.computeWithUndefined({instruction.a, instruction.b, instruction.c});
  return &instruction + 1;
}

const Instruction* runDivisionOnUndefined(const Instruction& instruction, Machine& machine) {
  bool mayHaveMoved = machine.role == Role::Transformed && instruction.op->has(Trait::Pure);
  if (!mayHaveMoved && machine.defined(instruction.b).bits == 0) trap("division by zero");
  return runOnUndefined(instruction, machine);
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
  models.add({PoisonOp::kName, UndefOp::kName}, performPoison);
  models.add({AddUIExtendedOp::kName, MulSIExtendedOp::kName, MulUIExtendedOp::kName},
             decodeExtended);
}

}  // namespace minir::execution
