// A function as the interpreter runs it: a flat list of instructions over numbered registers, with
// jumps in the place of regions.
//
//   affine.for %i = 0 to 8 {               0  start loop  r0 = r1 to r2 step r3, or go to 4
//     %a = affine.load %A[%i + 1]    =>    1  add         r5 = r0, r3
//   }                                      2  load        r6 = r4[r5]
//                                          3  repeat      r0 to r2 step r3, at 1
//
// Each instruction holds the function that carries it out, so running one is one indirect call.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/executable.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_table.h"

namespace minir::execution {

class Coverage;
class Machine;
class MachineOp;
struct Instruction;

/// Returns the instruction that comes next, or null when the run is over.
using Handler = const Instruction*(const Instruction&, Machine&);
using MachineAction = std::function<void(MachineOp&)>;

/// For an instruction that needs more than three operands and one result.
struct LongOperands {
  Registers inputs;
  Registers outputs;
  std::vector<bool> isLastUse;  ///< For each input; only ever true of a tensor or vector.
  MachineAction action;
  Operation* callee = nullptr;
};

enum class Flow : uint8_t { Continues, Jumps, MayJump, Ends };

struct Instruction {
  Handler* run = nullptr;
  Register result = 0, a = 0, b = 0, c = 0;  ///< Register 0 stands for none.
  std::array<Register, 2> subscripts = {};   ///< The first inputs of an access, once more.
  int64_t immediate = 0;
  NumberType type;  ///< Of `a`.
  NumberType resultType;
  Flow flow = Flow::Continues;
  int32_t target = 0;  ///< Of a jump, as a distance from here.
  uint32_t ops = 0;    ///< How many ops of the source are counted here.
  uint32_t loop = 0;   ///< The innermost one around it, in `Code::loops`.
  Operation* op = nullptr;
  std::unique_ptr<LongOperands> more;
};

// The instructions that are not arithmetic, which is in models/.
Handler runNothing, runRefusal, runAction, runCall, runReturn, runJump, runJumpUnless;
/// `result = a` for a number.
Handler runMove;
/// `result = a[inputs]` and `a[inputs] = b`, for that number of inputs.
Handler* loadHandler(size_t rank);
Handler* storeHandler(size_t rank);
/// `result` goes from `a` to `b` by `c`. An iteration takes at least `immediate` steps.
Handler runLoopStart, runUnsignedLoopStart;
Handler* loopRepeatHandler(NumberType variable);

struct Code {
  struct RegisterRole {
    Type type;
    Value* value = nullptr;  ///< Null for a temporary.
  };
  struct Loop {
    uint32_t parent = 0;
    Register variable = 0;
    Operation* op = nullptr;
  };

  Operation* function = nullptr;
  std::vector<Value*> distinctArguments;  ///< The memrefs that are marked `llvm.noalias`.
  std::vector<Instruction> instructions;
  std::vector<RegisterRole> registers = {{}};  ///< The arguments come first, from 1.
  ValueMap<Register> registerOf;
  std::vector<std::pair<Register, int64_t>> constants;  ///< Set when the function is entered.
  std::vector<Loop> loops = {{}};                       ///< Entry 0 stands for none.
};

/// The functions that have been decoded so far.
struct Program {
  const Code& codeOf(Operation& function);

  bool reportsValues = false;    ///< Whether the code tells observers of each value.
  Coverage* coverage = nullptr;  ///< If set, the code records there what has run.
  /// If not 0, each op that `fastmath` lets round otherwise is off by up to this fraction.
  double jitter = 0;
  /// If set, what an external function does to its arguments is looked up around this op. So two
  /// programs are run against the same outside world.
  Operation* declarations = nullptr;
  SymbolTables symbols = {};
  SymbolTables declaredSymbols = {};  ///< For `declarations`, which may be of another context.
  OpMap<std::unique_ptr<Code>> decoded = {};
};

/// Sets `isLastUse`, so that a tensor which is not needed again can be updated in place.
void markLastUses(Code& code);

}  // namespace minir::execution
