// Turns a function into `Code`. Each op's `Executable` model is handed the decoder, and appends
// what the op does: most with one `compute`, those with regions with loops and jumps as well.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/execution/code.h"
#include "analysis/execution/executable.h"
#include "analysis/execution/machine.h"
#include "ir/constants.h"
#include "ir/containers/hash_map.h"
#include "ir/symbol_table.h"

namespace minir::execution {

/// The values `lower, lower + step, ...` that are below `upper`.
struct Range {
  Register lower = 0, upper = 0, step = 0;
  bool isUnsigned = false;
};

/// A place in the code, which jumps may name before it is placed.
enum class Label : uint32_t {};

class Decoder {
 public:
  static std::unique_ptr<Code> decodeFunction(Operation& function, SymbolTables& symbols,
                                              bool reportsValues);

  // Registers.
  Register of(Value* value);
  Registers of(ValueRange values);
  Registers of(const std::vector<MixedIndex>& indices);
  Register constant(int64_t bits);
  /// Gives a value its bits for the whole function.
  void bindConstant(Value* value, int64_t bits);
  /// By default an index.
  Register temporary(Type type = {});
  Type typeOf(Register index) const { return code_->registers[index].type; }

  /// Calls `action` each time, with the op's operands as inputs and its results as outputs.
  void compute(Action action);
  void compute(Registers inputs, Registers outputs, Action action);
  /// Sets all of `to` at once, so the two lists may overlap.
  void assign(Span<Register> to, Span<Register> from);
  /// One element of a memref or tensor. A store changes even a tensor in place.
  void load(Register element, Register shaped, Registers subscripts);
  void store(Register element, Register shaped, Registers subscripts);
  /// Lets go of those tensors among them that are not needed again, as every `compute` does.
  void release(Registers registers);
  /// Ends the run here, saying that the op cannot be executed.
  void refuse();
  /// For a model that brings its own `Handler`.
  void append(Instruction instruction);

  /// Runs a region, whose arguments have been assigned. Returns what its terminator passes on.
  Registers region(Region& region);
  /// What is appended between these two runs for each value of `variable`.
  void beginLoop(Range range, Register variable);
  void endLoop();
  /// The whole of an op like `scf.for`. The last arguments of `body` start as `inits`, are renewed
  /// by its terminator and end as the op's results. An argument before them is the index.
  void carryingLoop(Range range, Region& body, ValueRange inits);

  Label newLabel();
  void place(Label label);
  void jump(Label label);
  void jumpUnless(Register condition, Label label);
  /// Passes the arguments to a block of the present region, and goes there.
  void branch(Block& target, ValueRange arguments);

  Operation* lookup(SymbolRefAttr symbol) const { return symbols_.lookup(*op_, symbol); }
  /// The variables of the loops that have been begun and not ended, outermost first.
  Registers openLoopVariables() const;

 private:
  struct LabelState {
    std::optional<uint32_t> position;
    std::vector<uint32_t> jumps;
  };
  struct OpenLoop {
    Range range;
    Register variable = 0;
    uint32_t start = 0;
    int64_t certainStepsOutside = 0;
    int64_t openJumpsOutside = 0;
  };

  Decoder(Operation& function, SymbolTables& symbols, bool reportsValues);
  void decodeOp(Operation& op);
  std::optional<Registers> decodeBlock(Block& block);
  void decodeCall(Operation& op);
  void move(Register to, Register from);
  void appendJump(Instruction instruction, Label label);
  void countOp();
  void flushOpCount();
  void report(ValueRange values);
  Label labelOf(Block& block);

  std::unique_ptr<Code> code_;
  SymbolTables& symbols_;
  bool reportsValues_;
  Operation* op_;
  HashMap<int64_t, Register> constantRegisters_;
  HashMap<Register, int64_t> constantBits_;
  std::vector<LabelState> labels_;
  BlockMap<Label> blockLabels_;
  std::vector<OpenLoop> openLoops_;
  uint32_t loop_ = 0;
  uint32_t uncountedOps_ = 0;  // They go to the next instruction.
  // The steps that each iteration of the innermost loop must take: those that no jump passes over.
  int64_t certainSteps_ = 0;
  int64_t openJumps_ = 0;
};

}  // namespace minir::execution
