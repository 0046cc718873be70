// Where a widened alloca goes. Stack is released only when the function returns, so in its old
// place it would take the largest size once for each iteration. It stays there if all that is known
// to fit. Otherwise it leaves the loops at once, and then takes no more than one iteration did:
//
//   scf.for %i = %lo to %hi step %c1 {         %runs = arith.cmpi slt, %lo, %hi
//     %m = memref.alloca(%i)            =>     %size = arith.select %runs, (%hi - 1), %c0
//                                              %m = memref.alloca(%size)
//                                              scf.for %i = %lo to %hi step %c1 {
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/bounds/value_bounds.h"
#include "ir/dialects/memref.h"
#include "transforms/buffers/placement.h"

namespace minir {

/// A dimension whose size is replaced by an upper bound.
struct WidenedDim {
  unsigned dim = 0;
  Bound bound;
  Operation* before = nullptr;  ///< Where the bound is built.
};

struct WidenedPlace {
  /// The old alloca, or a loop around it.
  Operation* before = nullptr;
  /// The loops that it leaves and that may not run. A size is 0 unless all of them do.
  std::vector<Operation*> mustRun = {};
};

/// `type` is that of the new alloca. Books the stack that it adds.
OrRefusal<WidenedPlace> placeWidenedAlloca(AllocaOp alloca, MemRefType type,
                                           Span<WidenedDim> widened, Placement& placement);

/// Builds the `i1` that tells whether each of the loops runs; null if there are none.
Value* createAllRun(Builder& builder, Span<Operation*> loops);

}  // namespace minir
