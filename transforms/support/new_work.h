// Work that a transform adds has to be safe too. The old program may never have got to a loop, so
// nothing is known of the values that the loop would have used:
//
//   affine.for %i = 0 to %n {                 %X = memref.alloc(%n)         traps if %n is -1
//     %X = memref.alloc(%n)            =>     affine.for %i = 0 to %n {
//
// A plan lists such work in a member `newWork`, and `tryPlan` (commit.h) checks it. Its two other
// kinds have cures rather than checks: safe_bounds.h keeps new bounds from overflowing, and
// `MemoryModel::findRiskToSpareElements` judges new reads. buffers/stack_use.h counts stack.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dependence/reached.h"
#include "ir/operation.h"
#include "ir/refusal.h"
#include "ir/types.h"
#include "transforms/pass_context.h"

namespace minir {

/// The largest heap buffer that is allocated without knowing that it will be needed.
constexpr int64_t kMostSpeculativeHeapBytes = int64_t{64} << 20;

/// What a plan does on paths where the old program did not.
struct NewWork {
  struct HeapBuffer {
    std::string label;
    MemRefType type;
    std::vector<Value*> dynamicSizes;
    Operation* before = nullptr;
  };

  /// Where a refusal points.
  Location loc;
  /// Values that become bounds, conditions or sizes. Each must have been set.
  std::vector<Value*> indices = {};
  /// Their sizes must be set, not negative, and bounded.
  std::vector<HeapBuffer> buffers = {};
};

/// `context.force` skips it.
std::optional<Refusal> checkNewWork(const NewWork& work, PassContext& context);

/// The bytes that a buffer of this type needs, with gaps in its layout; nothing if the shape is not
/// static or the elements have no known size.
std::optional<int64_t> bufferBytes(MemRefType type);
/// The most bytes that such a buffer can have when `place` runs, if its sizes are bounded there.
/// With `mustBeValid`, also nothing if a size may be negative.
std::optional<int64_t> mostBytesAt(MemRefType type, ValueRange dynamicSizes, const Operation& place,
                                   bool mustBeValid);

}  // namespace minir
