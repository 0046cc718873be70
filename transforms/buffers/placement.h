// What the transforms that move a buffer share: where its live range ends, how large it is, and how
// much stack is left.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/call_graph.h"
#include "ir/dominance.h"
#include "transforms/buffers/alias_digests.h"
#include "transforms/buffers/stack_use.h"
#include "transforms/pass_context.h"
#include "transforms/support/new_work.h"

namespace minir {

/// What a function may gain where the program did not ask for it: an eighth of the usual 8 MiB.
constexpr int64_t kMostAddedStackBytes = int64_t{1} << 20;

/// The analyses that the plans for many buffers share. A pass makes all its plans before it applies
/// one, so that they stay valid; plans for different buffers do not disturb each other.
struct Placement {
  explicit Placement(PassContext& context) : context(context) {}

  /// Refuses if the stack has no room for `bytes` more each time that `place` runs, which is the
  /// allocation or an op around it.
  std::optional<Refusal> checkStackHasRoom(Operation& allocation, int64_t bytes, Operation& place);
  /// The same; and if it has, they count against later plans.
  std::optional<Refusal> takeStack(Operation& allocation, int64_t bytes, Operation& place);
  /// The terminators that leave the region which starts with `entry`.
  Span<Operation*> exitsAfter(const Block& entry);

  PassContext& context;
  DominanceInfo dominance;
  AliasDigests digests{context.memory(), dominance};
  BlockCycles cycles;
  ValueFlow flow;
  StackUse stack{context.memory().callGraph()};
  int64_t stackLimit = kMostAddedStackBytes;  ///< What one function may gain.
  OpMap<int64_t> addedStack;                  ///< What the plans so far add to each function.
  BlockMap<std::vector<Operation*>> exits;    ///< By entry block.
};

bool allocatesMemRef(Operation& op);
/// The ops under `root` that are an `Allocation`.
std::vector<Operation*> allocationsUnder(Operation& root);

bool livesOnStack(Operation& allocation);

/// Reports why a buffer stays. One that had no reason to move is mentioned only on request.
void reportLeftInPlace(std::string_view action, const Refusal& refusal, Remarks& remarks);

/// A dealloc of the buffer, or of a view of it, that follows the allocation in its block; or null.
/// It ends the live range of the buffer, even if the buffer has escaped in between.
Operation* findClosingDealloc(Operation& allocation);

/// All ops that free the buffer. Refused if one of them may free another buffer instead, or if the
/// buffer escapes. With `force`, those that are known.
OrRefusal<std::vector<Operation*>> findOwnDeallocs(Operation& allocation, const Aliases& aliases,
                                                   PassContext& context);

/// The most bytes that the allocation can ask for when `place` runs, if its sizes are bounded
/// there.
std::optional<int64_t> mostBytesAt(Operation& allocation, const Operation& place);

}  // namespace minir
