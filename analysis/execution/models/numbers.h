// Makes an instruction from a formula, so that each arithmetic op is one line:
//
//   handlerFor([](Numbers n) -> Outcome { return n.a & n.b; })
//
// The instruction wraps the result to its type, and makes it uninitialised if an operand is.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/execution/machine.h"
#include "ir/interfaces/scalar_op.h"

namespace minir::execution {

/// The bits of a result; nothing for poison.
using Outcome = std::optional<int64_t>;

/// The operands of an instruction, sign-extended. Those that it does not have are 0.
struct Numbers {
  uint64_t unsignedA() const { return instruction.type.toUnsigned(a); }
  uint64_t unsignedB() const { return instruction.type.toUnsigned(b); }
  NumberType type() const { return instruction.type; }
  NumberType resultType() const { return instruction.resultType; }

  int64_t a, b, c;
  const Instruction& instruction;
  const Machine& machine;
};

/// Leaves the result uninitialised.
Handler runOnUndefined;
/// The same for a division, which traps unless its divisor `b` is a number other than 0.
Handler runDivisionOnUndefined;

template <class Formula, Handler* kOnUndefined>
const Instruction* runFormula(const Instruction& instruction, Machine& machine) {
  const Datum &a = machine[instruction.a], &b = machine[instruction.b], &c = machine[instruction.c];
  if (!a.isDefined || !b.isDefined || !c.isDefined) [[unlikely]]
    return kOnUndefined(instruction, machine);
  Outcome outcome = Formula()(Numbers{a.bits, b.bits, c.bits, instruction, machine});
  Datum& result = machine[instruction.result];
  result.bits = instruction.resultType.wrap(outcome.value_or(0));
  result.isDefined = outcome.has_value();
  return &instruction + 1;
}

template <class Formula>
Handler* handlerFor(Formula) {
  return runFormula<Formula, runOnUndefined>;
}

template <class Formula>
Handler* divisionHandlerFor(Formula) {
  return runFormula<Formula, runDivisionOnUndefined>;
}

/// For an op of its group, and otherwise null. `immediate` gets the op's predicate or flags.
Handler* integerHandler(Opcode opcode, const Operation* flags, int64_t& immediate);
Handler* floatHandler(Opcode opcode, FloatFormat format, const Operation* flags,
                      int64_t& immediate);
Handler* integerComparison(IntPredicate predicate);

}  // namespace minir::execution
