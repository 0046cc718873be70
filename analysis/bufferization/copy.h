// A copy that bufferization has decided on, with the facts that led to it.
#pragma once

#include <cstdint>

#include "ir/operation.h"

namespace minir {

/// What would go wrong if an operand were in place.
struct BufferConflict {
  enum class Kind : uint8_t {
    ReadAfterWrite,       ///< `write` would come between the definition of `value` and `read`.
    ReadInNextIteration,  ///< The same, but only because a loop comes back to `read`.
    EscapedBuffer,        ///< `read` has handed the buffer to something that may still look at it.
    TwoWrites,            ///< `read` is another written operand, of an op that is still running.
    ParallelWrites,       ///< All iterations of a parallel loop would use the buffer of `value`.
    ReadOnly,             ///< `write` would change `value`, which is read-only. There is no `read`.
  };

  Kind kind = Kind::ReadAfterWrite;
  Value* value = nullptr;
  Use* write = nullptr;
  Use* read = nullptr;
  /// Whether nothing else stands in the way.
  bool isOnlyOne = false;
};

enum class CopyReason : uint8_t {
  Conflict,
  Layout,     ///< The op cannot take a buffer of the operand's type.
  Requested,  ///< By the option `copyBeforeWrite`.
  Inherent,   ///< Copying is what the op does, as with `tensor.insert_slice`. It stays in place.
};

struct BufferCopy {
  Use* operand = nullptr;
  CopyReason reason = CopyReason::Conflict;
  BufferConflict conflict;
  /// Of what is copied. Unless the copy is inherent, that is the type of the new buffer.
  MemRefType type;
  /// If not, nobody needs the old elements, and a new buffer is all that it costs.
  bool copiesContents = true;
  /// Only the slice that the op takes of its operand is copied.
  bool isOfSlice = false;
};

}  // namespace minir
