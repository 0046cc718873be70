// Inferring the type of each tensor's buffer, and so the copies that only a layout calls for.
//
//   %v = tensor.extract_slice %t[2] [4] [1]      memref<4xf32, strided<[1], offset: 2>>
//   %e = tensor.empty()                          memref<4xf32>
//   %r = arith.select %flag, %v, %e              memref<4xf32, strided<[1], offset: ?>>
//
// Types spread forward and only ever lose precision, so this also ends where a loop feeds itself.
#pragma once

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/tensor_graph.h"

namespace minir {

/// Throws `Error`, at `loc`, if no memref can hold the elements of `tensor`.
void checkHasBufferType(Type tensor, Location loc);

/// With the shape and elements of `shaped`, a tensor or memref type.
MemRefType bufferTypeWith(LayoutChoice layout, Type shaped, Attr memorySpace = {});
/// The type of a new buffer for `shaped`, in the memory space of `neighbour` if there is one.
MemRefType newBufferType(Type shaped, MemRefType neighbour = {});

/// The type of the subview of `whole` that a `Sliced` op on tensors becomes.
MemRefType subViewTypeFor(Operation& slicer, MemRefType whole);
/// The type that `whole` has to be cast or copied to before it has such a subview; or null.
MemRefType typeRequiredForSlice(Operation& slicer, MemRefType whole);

/// The most precise type that both can be cast to; either may be null. Throws `Error`, at `loc`,
/// if there is none.
MemRefType joinBufferTypes(MemRefType a, MemRefType b, Location loc);

/// Sets the buffer types in `state`, once it is known which operands conflict. Adds a copy where an
/// op cannot take the type that it would get, and completes the record of every copy. Throws
/// `Error` where types that have nothing in common meet.
void inferBufferTypes(const TensorGraph& graph, OneShotAnalysisState& state);

/// The type of the buffer that the op ends up with for this operand, after any copy and cast.
MemRefType operandBufferType(const TensorOperand& operand, const OneShotAnalysisState& state);

}  // namespace minir
