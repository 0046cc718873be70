// The memref types that may stand for a tensor type. They differ in layout and memory space.
//
//   tensor<4xf32>     memref<4xf32>     memref<4xf32, strided<[?], offset: ?>>
//                     identity          fully dynamic
#pragma once

#include "analysis/bufferization/options.h"
#include "ir/location.h"
#include "ir/types.h"

namespace minir {

/// Throws `Error`, at `loc`, if no memref can hold the elements of `tensor`.
void checkHasBufferType(Type tensor, Location loc);

/// With the shape and elements of `shaped`, a tensor or memref type.
MemRefType bufferTypeWith(LayoutChoice layout, Type shaped, Attr memorySpace = {});
/// The type of a new buffer for `shaped`, in the memory space of `neighbour` if there is one.
MemRefType newBufferType(Type shaped, MemRefType neighbour = {});

/// The most precise type that both can be cast to; either may be null. Throws `Error`, at `loc`,
/// if there is none.
MemRefType joinBufferTypes(MemRefType a, MemRefType b, Location loc);

}  // namespace minir
