// The instructions that move values and control. These few functions are most of any run's time.
#include <algorithm>
#include <cstdlib>
#include <span>

#include "analysis/execution/machine.h"
#include "ir/checked.h"

namespace minir::execution {
namespace {

/// The commonest ranks have instructions of their own, with no loop over the subscripts.
constexpr size_t kAnyRank = std::dynamic_extent;

/// `offset + i * strides[0] + ...`; false if a subscript is uninitialised or out of bounds.
template <size_t kRank>
[[gnu::always_inline]] inline bool findPlace(const Instruction& access, const View& view,
                                             Machine& machine, int64_t& place) {
  place = view.offset;
  const int64_t *size = view.sizes.data(), *stride = view.strides.data();
  std::span<const Register> subscripts =
      kRank == kAnyRank ? access.more->inputs : std::span(access.subscripts.data(), kRank);
#pragma GCC unroll 2
  for (Register index : subscripts) {
    const Datum& subscript = machine[index];
    if (!subscript.isDefined ||
        static_cast<uint64_t>(subscript.bits) >= static_cast<uint64_t>(*size++)) [[unlikely]]
      return false;
    place += subscript.bits * *stride++;
  }
  return true;
}

int64_t accessedPosition(const Instruction& access, const View& view, Machine& machine) {
  if (int64_t place = 0; findPlace<kAnyRank>(access, view, machine, place))
    return view.resolve(place);
  auto bitsOf = [&](Register index) { return machine.defined(index).bits; };
  requireInBounds(view, mapToVector(access.more->inputs, bitsOf),
                  [&] { return machine.nameOf(access.a); });
  std::abort();  // A subscript is uninitialised or out of bounds, so one of those has trapped.
}

// These two do any access. `runLoad` and `runStore` take a short cut for nearly all, which calls
// nothing and so has no registers to save.

[[gnu::noinline]] const Instruction* runAnyLoad(const Instruction& load, Machine& machine) {
  const View& view = *machine.defined(load.a).view;
  machine.memory.load(*view.buffer, accessedPosition(load, view, machine), machine[load.result]);
  return &load + 1;
}

[[gnu::noinline]] const Instruction* runAnyStore(const Instruction& store, Machine& machine) {
  const View& view = *machine.defined(store.a).view;
  machine.memory.store(*view.buffer, accessedPosition(store, view, machine), machine[store.b]);
  return &store + 1;
}

/// The buffer of an access that is in bounds, if it is a plain array of numbers that nothing
/// watches; otherwise null.
template <size_t kRank>
[[gnu::always_inline]] inline Buffer* plainBuffer(const Instruction& access, Machine& machine,
                                                  int64_t& position) {
  const Datum& shaped = machine[access.a];
  if (!shaped.isDefined || machine.memory.watcher) return nullptr;
  Buffer& buffer = *shaped.view->buffer;
  if (!buffer.isPlain) return nullptr;
  return findPlace<kRank>(access, *shaped.view, machine, position) ? &buffer : nullptr;
}

template <size_t kRank>
const Instruction* runLoad(const Instruction& instruction, Machine& machine) {
  int64_t position = 0;
  const Buffer* buffer = plainBuffer<kRank>(instruction, machine, position);
  if (!buffer || buffer->states[position] != ElementState::Defined) [[unlikely]]
    return runAnyLoad(instruction, machine);
  Datum& element = machine[instruction.result];
  element.bits = buffer->number(position);
  element.isDefined = true;
  ++machine.meter.statistics.loads;
  return &instruction + 1;
}

template <size_t kRank>
const Instruction* runStore(const Instruction& instruction, Machine& machine) {
  int64_t position = 0;
  Buffer* buffer = plainBuffer<kRank>(instruction, machine, position);
  const Datum& element = machine[instruction.b];
  if (!buffer || buffer->isConstant || !element.isDefined ||
      buffer->states[position] == ElementState::AwaitingDma) [[unlikely]]
    return runAnyStore(instruction, machine);
  buffer->setNumber(position, element.bits);
  buffer->states[position] = ElementState::Defined;
  buffer->wasWritten = true;
  ++machine.meter.statistics.stores;
  return &instruction + 1;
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

template <bool kHasFullWidth>
const Instruction* runLoopRepeat(const Instruction& instruction, Machine& machine) {
  // Going by the distance that is left, the variable never overflows.
  NumberType type = kHasFullWidth ? NumberType() : instruction.type;
  int64_t& variable = machine[instruction.result].bits;
  uint64_t left = type.toUnsigned(static_cast<uint64_t>(machine[instruction.b].bits) - variable);
  uint64_t step = type.toUnsigned(machine[instruction.c].bits);
  if (left <= step) return &instruction + 1;
  variable = type.wrap(variable + step);
  return &instruction + instruction.target;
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

Handler* loadHandler(size_t rank) {
  if (rank == 1) return runLoad<1>;
  return rank == 2 ? runLoad<2> : runLoad<kAnyRank>;
}

Handler* storeHandler(size_t rank) {
  if (rank == 1) return runStore<1>;
  return rank == 2 ? runStore<2> : runStore<kAnyRank>;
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

Handler* loopRepeatHandler(NumberType variable) {
  return variable.width == 64 ? runLoopRepeat<true> : runLoopRepeat<false>;
}

const Instruction* runCall(const Instruction& instruction, Machine& machine) {
  return machine.call(instruction);
}

const Instruction* runReturn(const Instruction& instruction, Machine& machine) {
  return machine.returnFrom(instruction);
}

}  // namespace minir::execution
