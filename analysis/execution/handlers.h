// The instructions that the decoder itself appends. Those for arithmetic are in models/.
#pragma once

#include "analysis/execution/code.h"

namespace minir::execution {

const Instruction* runNothing(const Instruction& instruction, Machine& machine);
const Instruction* runRefusal(const Instruction& instruction, Machine& machine);
const Instruction* runAction(const Instruction& instruction, Machine& machine);
/// `result = a`, for a number.
const Instruction* runMove(const Instruction& instruction, Machine& machine);
/// `result = a[inputs]` and `a[inputs] = b`.
const Instruction* runLoad(const Instruction& instruction, Machine& machine);
const Instruction* runStore(const Instruction& instruction, Machine& machine);

const Instruction* runJump(const Instruction& instruction, Machine& machine);
const Instruction* runJumpUnless(const Instruction& instruction, Machine& machine);
/// `result` goes from `a` to `b` by `c`. An iteration takes at least `immediate` steps.
const Instruction* runLoopStart(const Instruction& instruction, Machine& machine);
const Instruction* runUnsignedLoopStart(const Instruction& instruction, Machine& machine);
const Instruction* runLoopRepeat(const Instruction& instruction, Machine& machine);
const Instruction* runCall(const Instruction& instruction, Machine& machine);
const Instruction* runReturn(const Instruction& instruction, Machine& machine);

}  // namespace minir::execution
