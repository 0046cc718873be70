// Moving a buffer from the heap to the stack.
//
//   scf.for ... {                    %m = memref.alloca()
//     %m = memref.alloc()      =>    scf.for ... {
//     use(%m)                          use(%m)
//     memref.dealloc %m              }
//   }
//
// The buffer must not outlive its allocation scope. Stack is released only when that scope ends, so
// a buffer in a loop has to leave the loop, and one in a recursive function stays on the heap.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "ir/dialects/memref.h"
#include "transforms/pass_context.h"

namespace minir {

struct StackOptions {
  /// With a limit, dynamic sizes have to be bounded.
  std::optional<int64_t> maxBytes = int64_t{1} << 20;
  /// The highest rank of a buffer with dynamic sizes.
  int64_t maxDynamicRank = std::numeric_limits<int64_t>::max();
  /// Take only buffers whose dealloc follows in their block.
  bool needsClosingDealloc = false;
};

/// Replaces an alloc whose dealloc follows in its block by an alloca, if `filter` accepts the two.
/// The size is the filter's concern.
OrRefusal<AllocaOp> allocToAlloca(AllocOp alloc, PassContext& context,
                                  const std::function<bool(AllocOp, DeallocOp)>& filter = nullptr);

/// The step `to-stack`.
OrRefusal<AllocaOp> moveToStack(Operation& allocation, const StackOptions& options,
                                PassContext& context);
/// `--promote-buffers-to-stack` and `--memref-alloc-to-alloca`. A function gains at most 1 MiB
/// in all, or `maxBytes` if that is more; and less if its callers and callees leave less.
void promoteBuffersToStack(Operation& root, const StackOptions& options, PassContext& context);

}  // namespace minir
