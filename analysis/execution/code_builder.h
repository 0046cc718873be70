// Turns a function into `Code`. Each op's `Executable` model is handed this as its `Decoder`, and
// appends what the op does: most with one action, those with regions with loops and jumps as well.
// The models of the built-in ops may also bring their own instructions, and reach into the machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/execution/coverage.h"
#include "analysis/execution/machine.h"
#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

class CodeBuilder final : public Decoder {
 public:
  CodeBuilder(Program& program, Operation& function) : program_(program), op_(&function) {}
  Code build() &&;

  Register of(Value* value) override;
  Registers of(ValueRange values) override;
  Register constant(int64_t bits) override;
  Register temporary(Type type) override;
  void compute(Action action) override;
  void compute(Registers inputs, Registers outputs, Action action) override;
  void assign(Span<Register> to, Span<Register> from) override;
  void load(Register element, Register shaped, Registers subscripts) override;
  void store(Register element, Register shaped, Registers subscripts) override;
  void refuse() override;
  Registers region(Region& region) override;
  void loops(Span<Range> ranges, Span<Register> variables, FunctionRef<void()> appendBody) override;
  void carryingLoop(Range range, Region& body, ValueRange inits) override;
  Label newLabel() override;
  void place(Label label) override;
  void jump(Label label) override;
  void jumpUnless(Register condition, Label label) override;
  void branch(Block& target, ValueRange arguments) override;

  /// The registers of values, of mixed indices and of lists of either, one after another.
  template <class... Parts>
  Registers list(const Parts&... parts) {
    Registers all;
    (minir::append(all, listOf(parts)), ...);
    return all;
  }
  Register newIndex();
  Registers newIndices(size_t count);
  /// From here on, `of(value)` is `index`, which is returned.
  Register rebind(Value* value, Register index);
  /// Gives a value its bits for the whole function.
  void bindConstant(Value* value, int64_t bits);
  Type typeOf(Register index) const { return code_.registers[index].type; }
  /// That of a loop around this place; 0 is the innermost.
  Register loopVariable(size_t levelsOut) const;
  Operation* lookup(SymbolRefAttr symbol) const { return program_.symbols.lookup(*op_, symbol); }

  /// Like `compute`, with the machine in reach. By default the outputs are the op's results.
  void perform(Registers inputs, MachineAction action);
  void perform(Registers inputs, Registers outputs, MachineAction action);
  /// Lets go of those tensors among them that are not needed again, as every action does.
  void release(Registers registers);
  void append(Instruction instruction);

 private:
  struct LabelState {
    std::optional<int32_t> position;
    std::vector<int32_t> jumps;
  };
  /// The steps that each iteration of a loop must take: those that no jump passes over.
  struct CertainSteps {
    void add(CheckedInt more) { steps = openJumps == 0 ? (more + steps).orMax() : steps; }
    int64_t steps = 0;
    int64_t openJumps = 0;
  };
  struct OpenLoop {
    Range range;
    Register variable = 0;
    int32_t start = 0;
    CertainSteps outside;
  };

  Registers listOf(Value* value) { return {of(value)}; }
  Registers listOf(ValueRange values) { return of(values); }
  Registers listOf(const MixedList& indices);
  static Registers listOf(Registers registers) { return registers; }
  int32_t here() const { return static_cast<int32_t>(code_.instructions.size()); }
  void decodeOp(Operation& op);
  std::optional<Registers> decodeBlock(Block& block);
  void decodeModelled(Operation& op, FunctionRef<void()> decode);
  void decodeCall(Operation& op);
  /// Appends the instruction if that site of the present op is watched.
  void watch(Site::Kind kind, unsigned index, Instruction instruction);
  void move(Register to, Register from);
  OpenLoop beginLoop(Range range, Register variable);
  void endLoop(const OpenLoop& loop);
  int64_t certainTrips(Range range) const;
  void appendJump(Instruction instruction, Label label);
  void countOp();
  void report(ValueRange values);
  Label labelOf(Block& block);

  Program& program_;
  Operation* op_;
  Code code_;
  HashMap<int64_t, Register> constantRegisters_;
  HashMap<Register, int64_t> constantBits_;
  std::vector<LabelState> labels_;
  BlockMap<Label> blockLabels_;
  uint32_t loop_ = 0;          // The innermost open one, in `Code::loops`.
  CertainSteps certain_;       // Of that loop, so far.
  uint32_t uncountedOps_ = 0;  // They go to the next instruction.
};

// What the builder asks of models/families.cpp.

/// The model that an op has through its interfaces, for want of one of its own; or null.
using FamilyModel = void(Operation&, CodeBuilder&);
FamilyModel* familyModelOf(const OpKind& kind);
/// Whether the op has the trait `Elementwise`, and here works on tensors or vectors.
bool worksElementwise(Operation& op);
/// Appends a loop over the elements of such an op. While `appendElement` runs, the registers of the
/// op's operands and results are those of single elements.
void appendElementwise(Operation& op, CodeBuilder& code, FunctionRef<void()> appendElement);

// And of models/runtime.cpp.

/// What a call does if its callee has no body, and is one of the runner's functions, such as
/// `printMemrefF32`. Empty for any other call.
MachineAction runtimeAction(Operation& call, std::string_view callee);

}  // namespace minir::execution
