// The instruction that calls an action, and what the action may do with its registers.
#include <utility>

#include "analysis/execution/machine.h"

namespace minir::execution {

const Instruction* runAction(const Instruction& instruction, Machine& machine) {
  const LongOperands& operands = *instruction.more;
  MachineOp op(instruction, machine);
  try {
    operands.action(op);
  } catch (const Stop& stop) {
    // An op that claims never to trap may have been moved to where it makes no sense.
    if (stop.kind != StopKind::Trap || machine.role != Role::Transformed ||
        !instruction.op->has(Trait::Pure))
      throw;
    for (Register output : operands.outputs) machine[output] = {};
  }
  for (size_t index = 0; index < operands.inputs.size(); ++index)
    if (operands.isLastUse[index] && !contains(operands.outputs, operands.inputs[index]))
      machine[operands.inputs[index]] = {};
  return &instruction + 1;
}

void RunningOp::trap(const std::string& message) { execution::trap("{}", message); }

std::vector<int64_t> MachineOp::integers(size_t first, size_t count) const {
  std::vector<int64_t> values(count);
  for (size_t index = 0; index < count; ++index) values[index] = integer(first + index);
  return values;
}

double MachineOp::real(size_t input) const {
  Type type = machine.code().registers[operands_.inputs[input]].type;
  return NumberType::of(type).toDouble(integer(input));
}

Datum MachineOp::takeUnshared(size_t input) {
  const View& source = view(input);
  Datum tensor = take(input);
  if (tensor.view.use_count() == 1 && source.buffer.use_count() == 1) return tensor;
  View copy = memory.allocate(resultType(), source.sizes, Storage::Value, outputRole(0).value);
  memory.copy(source, copy);
  return toDatum(std::move(copy));
}

void MachineOp::setInteger(size_t output, int64_t value) {
  set(output, Datum::ofBits(NumberType::of(outputRole(output).type).wrap(value)));
}

void MachineOp::setReal(size_t output, double value) {
  set(output, Datum::ofBits(NumberType::of(outputRole(output).type).fromDouble(value)));
}

void MachineOp::setShaped(size_t output, Span<int64_t> sizes) {
  bool isBuffer = outputRole(output).type.is<MemRefType>();
  allocate(output, toVector(sizes), isBuffer ? Storage::Heap : Storage::Value);
}

const View& MachineOp::allocate(size_t output, std::vector<int64_t> sizes, Storage storage,
                                const LayoutChoice& choice) {
  auto [type, value] = outputRole(output);
  set(output,
      toDatum(memory.allocate(type.as<ShapedType>(), std::move(sizes), storage, value, choice)));
  return *machine[operands_.outputs[output]].view;
}

}  // namespace minir::execution
