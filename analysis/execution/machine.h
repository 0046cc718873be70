// The state of one run: the frames of the calls in progress, the memory, and what has been seen.
// Frames are on the heap, so the depth of the program's calls is not that of ours.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/execution/code.h"
#include "analysis/execution/interpreter.h"
#include "analysis/execution/memory.h"
#include "analysis/execution/races.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

class Machine final : public RunState {
 public:
  Machine(FunctionRef<const Code*(Operation&)> codeOf, const RunOptions& options);
  Execution run(Operation& function, Span<Input> inputs) &&;

  Datum& operator[](Register index) { return registers_[index]; }
  const Code& code() const { return *frames_.back().code; }
  const RunOptions& options() const { return options_; }
  Meter& meter() { return meter_; }
  Memory& memory() { return memory_; }

  /// What the register holds. Traps if that is uninitialised.
  const Datum& defined(Register index) {
    if (!registers_[index].isDefined) trapOnUndefined(index);
    return registers_[index];
  }
  [[noreturn]] void trapOnUndefined(Register index) const;
  /// The source's name for a register.
  std::string nameOf(Register index) const;

  /// These return the instruction to go on with.
  const Instruction* call(const Instruction& call);
  const Instruction* returnFrom(const Instruction& exit);

  void enterParallelLoop();
  void leaveParallelLoop();
  RaceDetector& races() { return races_; }

  /// Each of these is made once in a run.
  const Datum& global(Operation& global);
  const Datum& constant(Value* result, DenseElementsAttr elements);

  void record(Event event);
  /// How often this was asked with the same key before.
  uint64_t countOccurrence(uint64_t key);

  Operation& op() const override { return *current_->op; }
  std::vector<LoopIndex> loopIndices() const override;
  size_t callDepth() const override { return frames_.size(); }
  Datum datumOf(const Value* value) const override;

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
  void updateWatcher();
  static std::vector<LoopIndex> loopIndices(const Frame& frame, const Instruction& at);
  void locate(Diagnostic& diagnostic) const;

  Datum* registers_ = nullptr;  // Those of the top frame.
  const Instruction* current_ = nullptr;
  FunctionRef<const Code*(Operation&)> codeOf_;
  const RunOptions& options_;
  Meter meter_;
  Memory memory_;
  RaceDetector races_;
  std::vector<Frame> frames_;
  int64_t frameBytes_ = 0;
  OpMap<Datum> madeOnce_;
  HashMap<uint64_t, uint64_t> occurrences_;
  uint64_t lastEventTime_ = 0;
  Execution execution_;
};

/// What an `Action` sees: the inputs and outputs that it was given, by position.
class RunningOp {
 public:
  RunningOp(const Instruction& instruction, Machine& machine)
      : operands_(*instruction.more), machine_(machine) {}

  Operation& op() const { return machine_.op(); }
  Machine& machine() const { return machine_; }
  Memory& memory() const { return machine_.memory(); }

  size_t numInputs() const { return operands_.inputs.size(); }
  /// As it is, even if uninitialised. The other accessors trap on that.
  const Datum& input(size_t index) const { return machine_[operands_.inputs[index]]; }
  int64_t integer(size_t index) const { return machine_.defined(operands_.inputs[index]).bits; }
  std::vector<int64_t> integers(size_t first, size_t count) const;
  double real(size_t index) const;
  const View& view(size_t index) const { return *machine_.defined(operands_.inputs[index]).view; }
  /// Like `input`, but a tensor that is not needed again leaves its register.
  Datum take(size_t index) const;
  /// That tensor, to be changed in place: a copy, unless nothing else refers to it.
  Datum takeUnshared(size_t index) const;

  void set(size_t index, Datum datum) const {
    machine_[operands_.outputs[index]] = std::move(datum);
  }
  /// These wrap, or round, to the output's type.
  void setInteger(size_t index, int64_t value) const;
  void setReal(size_t index, double value) const;
  /// Sets an output to a new buffer of its type, with uninitialised elements.
  const View& allocate(size_t index, std::vector<int64_t> sizes, Storage storage = Storage::Value,
                       const LayoutChoice& choice = {}) const;

 private:
  const Code::RegisterRole& outputRole(size_t index) const {
    return machine_.code().registers[operands_.outputs[index]];
  }

  const LongOperands& operands_;
  Machine& machine_;
};

}  // namespace minir::execution
