// The instruction that calls an action, and what the action may do with its registers.
#include <algorithm>
#include <utility>

#include "analysis/execution/machine.h"

namespace minir::execution {

namespace {

/// Whether the action is plain arithmetic, and has met an uninitialised number.
bool computesWithUndefined(const Instruction& instruction, Machine& machine) {
  const LongOperands& operands = *instruction.more;
  auto isUndefined = [&](Register index) { return !machine[index].isDefined; };
  auto isNumber = [&](Register index) {
    return !machine.code().registers[index].type.is<ShapedType>();
  };
  return instruction.op->has(Trait::Pure) && !operands.outputs.empty() &&
         std::ranges::any_of(operands.inputs, isUndefined) &&
         std::ranges::all_of(operands.inputs, isNumber) &&
         std::ranges::all_of(operands.outputs, isNumber);
}

}  // namespace

const Instruction* runAction(const Instruction& instruction, Machine& machine) {
  const LongOperands& operands = *instruction.more;
  MachineOp op(instruction, machine);
  try {
    operands.action(op);
  } catch (const Stop& stop) {
    if (stop.kind != StopKind::Trap) throw;
    Datum poison;
    // In a transformed program, a pure op may have been moved to where it makes no sense.
    if (computesWithUndefined(instruction, machine))
      poison = machine.computeWithUndefined(operands.inputs);
    else if (machine.role != Role::Transformed || !instruction.op->has(Trait::Pure))
      throw;
    for (Register output : operands.outputs) machine[output] = poison;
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
