// Making the size of an alloca independent of some values, such as a loop's variable, so that it
// can leave the loop.
//
//   scf.for %i = %c1 to %c4 step %c1 {         scf.for %i = %c1 to %c4 step %c1 {
//     %m = memref.alloca(%i)            =>       %m = memref.alloca() : memref<3xf32>
//         : memref<?xf32>                        %m_part = memref.subview %m[0] [%i] [1]
//     use(%m)                                    use(%m_part)
//
// The new alloca has the greatest size that the old one can have, and takes over its name. It stays
// in the loop if the stack has room for one in each iteration; see independent_place.h.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/dialects/memref.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

struct Bound;

/// Builds a bound as IR: `min(8, dim(%A, 0) - 1)` becomes a `memref.dim` and an `affine.min`. Its
/// operands must be available at the builder's place. The new ops cannot trap.
Value* materializeComputedBound(Builder& builder, const Bound& bound);

/// Builds the new alloca and the subview before `alloca`, and returns the subview. If no size
/// depends on `values`, it builds nothing and returns the result of `alloca` itself.
OrRefusal<Value*> buildIndependentOp(AllocaOp alloca, ValueRange values);

/// The same, and then puts the subview in the place of `alloca`, which is erased. With `force`,
/// users that cannot take the new layout are given a cast to the old one.
OrRefusal<Value*> replaceWithIndependentOp(AllocaOp alloca, ValueRange values, bool force = false);

/// The step `independent`: of the induction variables of these loops, and of what they carry.
std::optional<Refusal> makeLoopIndependent(AllocaOp alloca, Span<Operation*> loops, bool force);

/// `--memref-make-loop-independent`: for each alloca, of the `numLoops` innermost loops around it.
void makeAllocasLoopIndependent(Operation& root, int64_t numLoops, PassContext& context);

}  // namespace minir
