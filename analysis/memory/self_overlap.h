// Whether two elements of one memref have the same address, as far as its type and its op tell.
//
//   memref<?x8xf32, strided<[16, 1]>>       never
//   memref<8x8xf32, strided<[1, 1]>>        possibly: [0, 1] is [1, 0]
//   memref.subview %A[0] [8] [%stride]      possibly: %stride may be 0
//   memref<8x?xf32, strided<[16, 1]>>       inherited: only if what it is made from overlaps itself
//
// `BufferFlow::layoutSourcesOf` follows the last kind back to where it is decided.
#pragma once

#include <cstdint>

#include "ir/value.h"

namespace minir {

enum class SelfOverlap : uint8_t { Never, Inherited, Possibly };

/// For a memref, or a tensor that may stand for one.
SelfOverlap selfOverlapOf(Value* value);

}  // namespace minir
