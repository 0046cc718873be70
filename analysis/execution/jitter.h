// How far may an output move, if the ops with `fastmath` flags round otherwise? The program is run
// again with each of their results a little off, by a random amount. An output that does not move
// owes nothing to those ops, and one that comes of cancellation moves by much more than its size.
#pragma once

#include "analysis/execution/code_builder.h"

namespace minir::execution {

/// Whether the op's flags let a transform change its value, other than by the sign of a zero.
bool mayRoundOtherwise(const Operation& op);
/// To follow the op's own code: moves its result by up to `fraction`, if its flags allow a change.
void appendJitter(Operation& op, CodeBuilder& code, double fraction);

}  // namespace minir::execution
