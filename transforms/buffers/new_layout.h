// Giving a memref another layout, and carrying that through its users.
//
//   %row = memref.subview %m[1, 0] [1, 4] [1, 1]
//       : memref<2x?xf32>                    to memref<4xf32, strided<[1], offset: ?>>
//       : memref<2x?xf32, strided<[8, 1]>>   to memref<4xf32, strided<[1], offset: 8>>
//
// The type of a view is inferred again from that of its source. Where memrefs meet, in a select or
// at an edge between regions or blocks, they are cast to a layout that says nothing.
#pragma once

#include <utility>
#include <vector>

#include "analysis/memory/call_graph.h"
#include "ir/operation.h"
#include "ir/refusal.h"

namespace minir {

struct LayoutPlan {
  /// Values and operands, with the types that they are to have.
  std::vector<std::pair<Value*, MemRefType>> values;
  std::vector<std::pair<Use*, MemRefType>> casts;
};

/// `movesElements` says whether the strides differ at run time, or only the type does. A refusal
/// names the user that cannot take the new layout.
OrRefusal<LayoutPlan> planNewLayout(Value* memref, MemRefType type, bool movesElements,
                                    CallGraph& calls);
/// Call it once the memref has been replaced by a value of the new type.
void applyNewLayout(const LayoutPlan& plan);

/// The same shape, with dynamic strides and a dynamic offset.
MemRefType withAnyLayout(MemRefType type);

}  // namespace minir
