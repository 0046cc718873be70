// Where the elements of a new buffer go.
//
//   memref<2x3xf32>                               x x x x x x
//   memref<2x3xf32, strided<[4, 1], offset: 1>>   . x x x . x x x
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/meter.h"

namespace minir::execution {

/// What a type leaves open about its layout.
struct LayoutChoice {
  /// The operands that an allocation gives for the layout's symbols. Without them, any layout is
  /// chosen in which no two elements meet.
  std::vector<int64_t> symbols;
  bool leavesGaps = false;  ///< Whether that should be other than the most compact.
};

struct Placement {
  int64_t size = 0;                ///< How many elements the buffer needs.
  std::vector<int64_t> positions;  ///< See `Buffer::positions`.
};

/// Sets the offset and strides of `view`, which has its sizes.
Placement layOut(ShapedType type, View& view, const LayoutChoice& choice, Meter& meter);
/// Whether, going by the strides alone, two elements of the view could be at one position.
bool mayOverlapItself(const View& view);

}  // namespace minir::execution
