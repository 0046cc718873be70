// The instructions that move values and control. These few functions are most of any run's time.
#include <algorithm>
#include <cstdlib>

#include "analysis/execution/machine.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

/// Kept out of line, so that an access which is fine saves no registers for it.
[[noreturn, gnu::noinline]] void trapOnSubscripts(const Instruction& access, Machine& machine) {
  auto bitsOf = [&](Register index) { return machine.defined(index).bits; };
  requireInBounds(*machine[access.a].view, mapToVector(access.more->inputs, bitsOf),
                  [&] { return machine.nameOf(access.a); });
  std::abort();  // A subscript is uninitialised or out of bounds, so one of those has trapped.
}

inline int64_t accessedPosition(const Instruction& access, const View& view, Machine& machine) {
  int64_t place = view.offset;
  const int64_t *size = view.sizes.data(), *stride = view.strides.data();
  for (Register index : access.more->inputs) {
    const Datum& subscript = machine[index];
    if (!subscript.isDefined ||
        static_cast<uint64_t>(subscript.bits) >= static_cast<uint64_t>(*size++)) [[unlikely]]
      trapOnSubscripts(access, machine);
    place += subscript.bits * *stride++;
  }
  return view.resolve(place);
}

template <class Integer>
const Instruction* startCountedLoop(const Instruction& loop, Machine& machine) {
  // Sign extension keeps the unsigned order too, so narrow bounds compare as they are.
  auto lower = static_cast<Integer>(machine.defined(loop.a).bits);
  auto upper = static_cast<Integer>(machine.defined(loop.b).bits);
  auto step = static_cast<Integer>(machine.defined(loop.c).bits);
  if (step < 1) trap("the loop's step is {}, which is below 1", step);
  if (lower >= upper) return &loop + loop.target;
  if (machine.role != Role::Alone) {
    uint64_t length = loop.type.toUnsigned(static_cast<uint64_t>(upper) - lower);
    int64_t trips = std::min<uint64_t>(length / loop.type.toUnsigned(step), INT64_MAX);
    machine.meter.requireSteps((CheckedInt(trips) * loop.immediate).orMax());
  }
  machine[loop.result].bits = static_cast<int64_t>(lower);
  machine[loop.result].isDefined = true;
  return &loop + 1;
}

}  // namespace

const Instruction* runNothing(const Instruction& instruction, Machine&) { return &instruction + 1; }

const Instruction* runRefusal(const Instruction& instruction, Machine&) {
  stop(StopKind::NotExecutable, "\"{}\" cannot be executed", instruction.op->name());
}

const Instruction* runMove(const Instruction& instruction, Machine& machine) {
  machine[instruction.result].bits = machine[instruction.a].bits;
  machine[instruction.result].isDefined = machine[instruction.a].isDefined;
  return &instruction + 1;
}

const Instruction* runLoad(const Instruction& instruction, Machine& machine) {
  const View& view = *machine.defined(instruction.a).view;
  machine.memory.load(*view.buffer, accessedPosition(instruction, view, machine),
                      machine[instruction.result]);
  return &instruction + 1;
}

const Instruction* runStore(const Instruction& instruction, Machine& machine) {
  const View& view = *machine.defined(instruction.a).view;
  machine.memory.store(*view.buffer, accessedPosition(instruction, view, machine),
                       machine[instruction.b]);
  return &instruction + 1;
}

const Instruction* runJump(const Instruction& instruction, Machine&) {
  return &instruction + instruction.target;
}

const Instruction* runJumpUnless(const Instruction& instruction, Machine& machine) {
  return &instruction + (machine.defined(instruction.a).bits != 0 ? 1 : instruction.target);
}

const Instruction* runLoopStart(const Instruction& instruction, Machine& machine) {
  return startCountedLoop<int64_t>(instruction, machine);
}

const Instruction* runUnsignedLoopStart(const Instruction& instruction, Machine& machine) {
  return startCountedLoop<uint64_t>(instruction, machine);
}

const Instruction* runLoopRepeat(const Instruction& instruction, Machine& machine) {
  // Going by the distance that is left, the variable never overflows.
  NumberType type = instruction.type;
  int64_t& variable = machine[instruction.result].bits;
  uint64_t left = type.toUnsigned(static_cast<uint64_t>(machine[instruction.b].bits) - variable);
  uint64_t step = type.toUnsigned(machine[instruction.c].bits);
  if (left <= step) return &instruction + 1;
  variable = type.wrap(variable + step);
  return &instruction + instruction.target;
}

const Instruction* runCall(const Instruction& instruction, Machine& machine) {
  return machine.call(instruction);
}

const Instruction* runReturn(const Instruction& instruction, Machine& machine) {
  return machine.returnFrom(instruction);
}

}  // namespace minir::execution
