// Read-after-write conflicts: when a write and a read may not share a buffer.
//
//   %t = ...                            -+
//   %u = tensor.insert %x into %t[%i]    |  the live range of %t, up to this read. A write to its
//   tensor.extract %t[%j]               -+  buffer in here is a conflict, unless a rule excuses it
//
// Each use of a tensor has a live range of its own, from the definition to that use. A view or a
// yield counts as a read if its result is read, and that result has its own live ranges in turn.
//
// The rules here answer for one live range and one write, supposing that the two tensors share a
// buffer. Whether they do is decided later, in in_place_analysis.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/places.h"
#include "analysis/sets/polyhedron.h"

namespace minir {

/// A live range: the ops during which the buffer of an operand has to keep its elements. For a read
/// these are the ops from the definition of the tensor to that read.
struct LiveRange {
  enum class Kind : uint8_t {
    Read,     ///< From the definition to the read.
    Escape,   ///< From the definition to the end of the function.
    Carried,  ///< While a loop runs, in which an escaped buffer may reach the next iteration.
    Scratch,  ///< While an op that writes the operand runs.
    Shared,   ///< While a parallel loop runs, in which every iteration uses the buffer.
  };

  Kind kind = Kind::Read;
  const TensorOperand* operand = nullptr;
  OpInterval interval;  ///< Contains every write that can conflict, and perhaps others.
  /// The outermost loop that holds the use but not the definition; empty if there is none.
  OpInterval loop;
};

class ConflictRules {
 public:
  ConflictRules(const TensorGraph& graph, const Places& places, Timeline& timeline,
                OneShotAnalysisState& state);

  const std::vector<LiveRange>& liveRanges() const { return liveRanges_; }
  /// What goes wrong if `write` is in place, and in one alias set with the operand of `range`.
  std::optional<BufferConflict> findConflict(const LiveRange& range, const TensorOperand& write);
  /// Whether `write` could change a read-only tensor of its alias set.
  bool mayWriteReadOnly(const TensorOperand& write) const;

  /// The outermost loop that holds the operand but not the definition of its tensor; or empty.
  OpInterval loopAround(const TensorOperand& operand) {
    return repetitionAround(operand.op().block(), operand.tensor->value).loop;
  }
  OpInterval outermostLoopAround(Block* block) { return repetitionAround(block, nullptr).loop; }

 private:
  /// The loops around a block that do not hold the definition of a certain value.
  struct Repetition {
    OpInterval
        loop;  ///< The outermost loop, of regions or branches, that leaves out the definition.
    OpInterval parallelLoop;  ///< The outermost of them whose iterations may overlap.
  };

  void addLiveRanges(const TensorOperand& operand);
  OpInterval loopThatReusesBuffer(const TensorOperand& operand);
  Repetition repetitionAround(Block* block, const Value* value);
  std::optional<BufferConflict::Kind> clashInTime(const LiveRange& range,
                                                  const TensorOperand& write);
  bool isExcused(const LiveRange& range, const TensorOperand& write, BufferConflict::Kind kind);
  bool hasStableSlice(const TensorOperand& read);

  // The rules that need more than their operands. Each has its example where it is defined.
  bool readHappensFirst(const TensorOperand& read, const TensorOperand& write);
  bool isCopiedBeforeTheOp(const TensorOperand& read, const TensorOperand& write) const;
  bool haveSeparateBuffers(const LiveRange& range, const TensorOperand& write) const;
  bool touchDisjointSlices(const TensorOperand& read, const TensorOperand& write) const;
  bool neverMeetInAnyIteration(const LiveRange& range, const TensorOperand& write,
                               bool mayMeetInOneIteration);
  bool writesSliceThatIsReplaced(const TensorOperand& read, const TensorOperand& write);
  bool copiesOntoItself(const TensorOperand& read, const TensorOperand& write) const;
  bool isElementwiseAccess(const TensorOperand& read, const TensorOperand& write) const;

  const Places& places_;
  Timeline& timeline_;
  OneShotAnalysisState& state_;
  std::vector<LiveRange> liveRanges_;
  Budget budget_;
};

}  // namespace minir
