// Where the elements of a new buffer go, and the views that select or regroup those of an old one.
//
//   memref<2x3xf32>                               x x x x x x
//   memref<2x3xf32, strided<[4, 1], offset: 1>>   . x x x . x x x
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/meter.h"
#include "ir/interfaces/shaped.h"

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

/// Traps unless the view has the sizes, strides and offset that `type` states.
void requireType(const View& view, ShapedType type);
/// Traps unless one can be copied to the other.
void requireSameShape(const View& source, const View& target);
/// One of the subscripts is outside the view.
[[noreturn]] void trapOutOfBounds(const View& view, const std::string& name,
                                  Span<int64_t> subscripts);

/// The elements at `offset + k * stride`. `numbers` holds all offsets, all sizes and all strides.
View sliceOf(const View& whole, Span<int64_t> numbers, const std::vector<bool>& droppedDims);
View expanded(const View& source, const Reassociation& groups, std::vector<int64_t> sizes);
View collapsed(const View& source, const Reassociation& groups);

}  // namespace minir::execution
