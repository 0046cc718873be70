// Tensors that lie in memory which the program can also reach as a memref.
//
//   %t = bufferization.to_tensor %m restrict      %t is a value: the elements that %m has now
//   memref.store %x, %m[%i]                       so this must not show ...
//   tensor.extract %t[%i]                         ... here
//
// Such a tensor borrows its buffer. It may do so only if, while it or an alias is live, nothing
// writes the memref, frees it or ends its scope, and if no caller that could do so gets the tensor.
// Otherwise it becomes a snapshot: a copy that is made where the tensor is defined. A snapshot only
// moves a whole alias set to a new buffer, so all decisions about operands stay valid.
//
// The arguments of a public function borrow from a caller that cannot be seen. They are taken to be
// distinct from each other and from all memrefs, unless the option `argumentsMayAlias` is set.
#pragma once

#include <vector>

#include "analysis/bufferization/conflict_rules.h"

namespace minir {

/// Adds the snapshots to `state`, once the operands of `scope` have been decided. `isCalled` says
/// whether the module has a call of it. Returns the arguments that were taken to be distinct.
std::vector<Value*> protectBorrowedBuffers(Operation& scope, bool isCalled,
                                           const TensorGraph& graph, const Timeline& timeline,
                                           ConflictRules& rules, OneShotAnalysisState& state);

/// Whether the value is an argument that a caller outside the module may pass, with no promise by
/// `llvm.noalias`.
bool isUnpromisedArgument(Value* value);

}  // namespace minir
