// What the transforms that move a buffer need to know: where its life ends, and how large it is.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/dominance.h"
#include "ir/refusal.h"
#include "transforms/buffers/stack_budget.h"
#include "transforms/pass_context.h"

namespace minir {

/// The analyses that the plans for many buffers share. A pass makes all its plans before it applies
/// one, so that they stay valid; plans for different buffers do not disturb each other.
struct Placement {
  explicit Placement(PassContext& context) : context(context) {}

  PassContext& context;
  DominanceInfo dominance;
  BlockCycles cycles;
  ValueFlow flow;
  StackBudget stack;
};

/// The ops under `root` that are an `Allocation`.
std::vector<Operation*> allocationsUnder(Operation& root);

/// Reports why a buffer stays. One that had no reason to move is mentioned only on request.
void reportLeftInPlace(std::string_view action, const Refusal& refusal, Remarks& remarks);

/// A dealloc of the buffer, or of a view of it, that follows the allocation in its block; or null.
/// Whatever became of the buffer in between, it is dead from there on.
Operation* findClosingDealloc(Operation& allocation);

/// All ops that free the buffer. Refused if one of them may free another buffer instead, or if the
/// buffer gets out of sight. With `force`, those that are known.
OrRefusal<std::vector<Operation*>> findOwnDeallocs(Operation& allocation, const Aliases& aliases,
                                                   PassContext& context);

/// The bytes that a buffer of this type needs, with gaps in its layout; nothing if the shape is not
/// static or the elements have no known size.
std::optional<int64_t> bufferBytes(MemRefType type);
/// The most bytes that the allocation can ask for when `place` runs, if its sizes are bounded
/// there.
std::optional<int64_t> mostBytesAt(Operation& allocation, const Operation& place);

}  // namespace minir
