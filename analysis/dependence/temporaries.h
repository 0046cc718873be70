// Whether a buffer is a temporary of a loop: no value gets into an iteration through it, or out.
//
//   affine.for %i = 0 to 8 {
//     affine.for %j = 0 to 4 { store %T[%j] }
//     affine.for %k = 0 to 4 { load %T[3 - %k] }       each element that is read has been written
//   }
//   store %T[0]; load %T[0]                            and what the loop leaves is never read
//
// A read that the writes before it in its own iteration do not cover is *upward exposed*. A buffer
// whose elements are read after the loop, before they are written again, is *live out*.
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/access.h"
#include "ir/refusal.h"

namespace minir {

/// The accesses that one iteration of a loop makes to one buffer.
class IterationAccesses {
 public:
  /// `loop` has one region of one block.
  IterationAccesses(MemoryModel& memory, Value* buffer, Operation& loop);

  /// All that may reach the buffer, by whatever memref.
  Span<Access> accesses() const { return accesses_; }
  /// Whether the iteration has certainly written each element that `access` touches, before it.
  bool followsWrite(const Access& access) const;
  /// Refuses an upward exposed read.
  std::optional<Refusal> checkWritesFirst() const;

 private:
  Value* buffer_;
  Operation& loop_;
  std::vector<Access> accesses_;
  Budget budget_;
};

/// Whether it and its aliases are used too often outside `loop` for `checkDeadAfter` to tell.
bool hasTooManyUsesOutside(MemoryModel& memory, Value* buffer, Operation& loop);
/// Refuses a buffer that may be live out of `loop`.
std::optional<Refusal> checkDeadAfter(MemoryModel& memory, Value* buffer, Operation& loop);

}  // namespace minir
