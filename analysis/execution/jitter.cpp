#include "analysis/execution/jitter.h"

#include <algorithm>
#include <cmath>

#include "ir/interfaces/scalar_op.h"

namespace minir::execution {

bool mayRoundOtherwise(const Operation& op) {
  using enum FastMath;
  return hasFlag(op, Reassoc) || hasFlag(op, Arcp) || hasFlag(op, Contract) || hasFlag(op, Afn);
}

void appendJitter(Operation& op, CodeBuilder& code, double fraction) {
  if (op.numResults() != 1 || !mayRoundOtherwise(op)) return;
  Register result = code.of(op.result());
  if (!code.typeOf(result).isFloat()) return;
  // The error of a regrouped sum goes with the size of its terms, however small the sum is.
  bool isSum = opcodeOf(&op) == Opcode::AddF || opcodeOf(&op) == Opcode::SubF;
  Registers sizes = isSum ? code.list(op.result(), op.operands()) : Registers{result};
  code.perform(sizes, {result}, [fraction](MachineOp& running) {
    if (!running.input(0).isDefined || !std::isfinite(running.real(0))) return;
    double size = 0;
    for (size_t input = 0; input < running.numInputs(); ++input)
      size = std::max(size, std::abs(running.real(input)));
    RandomBits& random = running.machine.jitterSource;
    double share = static_cast<double>(random.between(500, 1000)) / 1000;
    running.setReal(0, running.real(0) + (random.oneIn(2) ? share : -share) * fraction * size);
  });
}

}  // namespace minir::execution
