// `--scf-forall-to-for` and `--scf-forall-to-parallel`.
//
//   scf.forall (%i, %j) in (4, %n) {            scf.for %i = %c0 to %c4 step %c1 {
//     ...                                 =>      scf.for %j = %c0 to %n step %c1 {
//   }                                               ...
//
// Any order of the iterations is right, so neither needs a dependence test. Sequential loops carry
// the shared outputs, and insert into them with `tensor.insert_slice`. `scf.parallel` has nothing
// of the kind, so for that a loop has to be bufferized first.
#pragma once

#include <optional>

#include "ir/dialects/forall.h"
#include "transforms/pass_context.h"
#include "transforms/support/constant_pool.h"

namespace minir {

std::optional<Refusal> forallToForLoop(ForallOp loop, ConstantPool& constants);
std::optional<Refusal> forallToParallelLoop(ForallOp loop, ConstantPool& constants);

/// The same for each `scf.forall` under `root`.
void lowerForallsToFor(Operation& root, PassContext& context);
void lowerForallsToParallel(Operation& root, PassContext& context);

}  // namespace minir
