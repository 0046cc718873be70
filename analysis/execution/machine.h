// The state of one run: the frames of the calls in progress, the memory, and what has been seen.
// Frames are on the heap, so the depth of the program's calls is not that of ours.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/execution/code.h"
#include "analysis/execution/events.h"
#include "analysis/execution/memory.h"
#include "analysis/execution/overlaps.h"
#include "analysis/execution/races.h"
#include "analysis/execution/random_bits.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

/// In a comparison, each side is run so that a correct transform cannot look wrong. Events are then
/// kept, and a loop that cannot end within the limit is not started.
enum class Role {
  Alone,
  /// A buffer that is handed to a writable tensor becomes uninitialised, as it may be overwritten.
  Original,
  /// Ops without effects may have been moved to where their results are not used. So one that would
  /// trap gives poison, and whether an uninitialised result is wrong depends on the original.
  Transformed,
};

/// A DMA that has been started and not waited for. See models/dma.cpp.
struct Transfer {
  struct Place {
    std::shared_ptr<const View> view;
    int64_t ordinal = 0;
    bool isStrided = false;
  };
  Place source, target, tag;
  int64_t count = 0;
  int64_t stride = 1;  ///< A strided side is taken in runs of `run` elements, this far apart.
  int64_t run = 1;
};

class Machine final : public RunState {
 public:
  Machine(Program& program, const RunOptions& options, Role role)
      : options(options), role(role), program_(program) {}
  /// To be called once.
  Execution run(Operation& function, Span<Input> inputs);

  const Program& program() const { return program_; }
  const Code& code() const { return *frames_.back().code; }
  Datum& operator[](Register index) { return registers_[index]; }
  /// What the register holds. Traps if that is uninitialised.
  const Datum& defined(Register index) {
    if (!registers_[index].isDefined) trapOnUndefined(index);
    return registers_[index];
  }
  /// What the running op gives when it computes with these registers, of which at least one is
  /// uninitialised. See undefined.cpp.
  Datum computeWithUndefined(Span<Register> operands);
  /// Traps if the value, or an element of it, was computed from an uninitialised one. `use` ends
  /// the note "what is computed from it ...", as "is printed here" does.
  void requireNoCulprit(const Datum& value, std::string_view use) const;
  /// Adds to what the program prints.
  void print(std::string_view text);
  /// One of the inputs, from a frame's registers. A tensor that is not needed again leaves them.
  static Datum take(const LongOperands& operands, size_t input, Datum* registers) {
    Datum& held = registers[operands.inputs[input]];
    return operands.isLastUse[input] ? std::exchange(held, {}) : held;
  }
  /// The source's name for a register.
  std::string nameOf(Register index) const;

  /// These return the instruction to go on with.
  const Instruction* call(const Instruction& call);
  const Instruction* returnFrom(const Instruction& exit);
  /// Each of these is made once in a run.
  const Datum& global(Operation& global);
  const Datum& constant(Value* result, DenseElementsAttr elements);
  /// Has accesses watched if an observer, a parallel loop or an overlap needs that, and otherwise
  /// not.
  void updateWatcher();

  Operation& op() const override { return *current_->op; }
  std::vector<LoopIndex> loopIndices() const override;
  Datum datumOf(const Value* value) const override;

  const RunOptions& options;
  const Role role;
  Meter meter{options.limits, options.progress};
  Memory memory{meter};
  RaceDetector races;
  EventLog events;
  std::vector<Transfer> transfers;
  RandomBits jitterSource{0};  ///< See jitter.h.

 private:
  struct Frame {
    const Code* code = nullptr;
    std::vector<Datum> registers;
    const Instruction* call = nullptr;  // In the frame below.
    size_t stackMark = 0;
  };

  void start(Operation& function, Span<Input> inputs);
  void execute();
  void pushFrame(const Code& code, const Instruction* call);
  void watchOverlaps(Location caller);
  void finish(const Instruction& exit);
  [[noreturn]] void trapOnUndefined(Register index) const;
  Diagnostic describeUndefined(Register index) const;
  static std::vector<LoopIndex> loopIndices(const Frame& frame, const Instruction& at);
  void locate(Diagnostic& diagnostic) const;

  Datum* registers_ = nullptr;  // Those of the top frame.
  const Instruction* current_ = nullptr;
  Program& program_;
  std::vector<Frame> frames_;
  int64_t frameBytes_ = 0;
  OpMap<Datum> madeOnce_;
  OverlapWatch overlaps_;
  Execution execution_;
  std::vector<Diagnostic> culprits_;  // Each names the first op to compute with some value.
  HashMap<const Instruction*, int64_t> lastingCulprits_;
};

/// A running op as the built-in models see it: with whole values, and with the machine.
class MachineOp final : public RunningOp {
 public:
  MachineOp(const Instruction& instruction, Machine& machine)
      : machine(machine), memory(machine.memory), operands_(*instruction.more) {}

  Operation& op() const { return machine.op(); }
  /// That of the first output.
  ShapedType resultType() const { return outputRole(0).type.as<ShapedType>(); }
  size_t numInputs() const { return operands_.inputs.size(); }

  /// As it is, even if uninitialised.
  const Datum& input(size_t input) const { return machine[operands_.inputs[input]]; }
  /// The same, but a tensor that is not needed again leaves its register.
  Datum take(size_t input) { return Machine::take(operands_, input, &machine[0]); }
  /// That tensor, to be changed in place: a copy, unless nothing else refers to it.
  Datum takeUnshared(size_t input);
  const View& view(size_t input) const { return *defined(input).view; }
  Span<int64_t> sizes(size_t input) const override { return view(input).sizes; }
  int64_t integer(size_t input) const override { return defined(input).bits; }
  std::vector<int64_t> integers(size_t first, size_t count) const;
  std::vector<int64_t> integersFrom(size_t at) const { return integers(at, numInputs() - at); }
  double real(size_t input) const override;
  /// What computing with the inputs gives, where at least one of them is uninitialised.
  Datum computeWithUndefined() { return machine.computeWithUndefined(operands_.inputs); }

  void set(size_t output, Datum datum) { machine[operands_.outputs[output]] = std::move(datum); }
  void setInteger(size_t output, int64_t value) override;
  void setReal(size_t output, double value) override;
  void setShaped(size_t output, Span<int64_t> sizes) override;
  /// Like `setShaped`, in any storage.
  const View& allocate(size_t output, std::vector<int64_t> sizes, Storage storage = Storage::Value,
                       const LayoutChoice& choice = {});

  Machine& machine;
  Memory& memory;

 private:
  const Datum& defined(size_t input) const { return machine.defined(operands_.inputs[input]); }
  const Code::RegisterRole& outputRole(size_t output) const {
    return machine.code().registers[operands_.outputs[output]];
  }

  const LongOperands& operands_;
};

}  // namespace minir::execution
