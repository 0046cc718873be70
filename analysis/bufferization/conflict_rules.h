// When a write and a read may not share a buffer.
//
//   %t = ...                            -+
//   %u = tensor.insert %x into %t[%i]    |  the read's claim on the buffer of %t:
//   tensor.extract %t[%j]               -+  a write in here is a conflict, unless a rule excuses it
//
// A view or a yield counts as a read if its result is read, and that result makes its own claims.
// So each claim is about one value, and runs from its definition to one of its uses. Whether a
// write breaks a claim does not depend on which alias sets they are in, only whether it matters.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/places.h"

namespace minir {

/// A period in which an operand needs its buffer to be left alone.
struct Claim {
  enum class Kind : uint8_t {
    Read,     ///< From the definition to the read.
    Escape,   ///< From the definition to the end of the function.
    Carried,  ///< While a loop runs, in which an escaped buffer may reach the next iteration.
    Scratch,  ///< While an op that writes the operand runs.
    Shared,   ///< While a parallel loop runs, in which every iteration uses the buffer.
  };

  Kind kind = Kind::Read;
  const TensorOperand* operand = nullptr;
  Period period;  ///< Contains every write that can break the claim, and perhaps others.
  Period loop;    ///< What may run again, around the operand, without its tensor being redefined.
};

class ConflictRules {
 public:
  ConflictRules(const TensorGraph& graph, const Places& places, Timeline& timeline,
                OneShotAnalysisState& state);

  const std::vector<Claim>& claims() const { return claims_; }
  /// What goes wrong if `write` is in place, and in one alias set with the operand of `claim`.
  std::optional<BufferConflict> findConflict(const Claim& claim, const TensorOperand& write);
  /// Whether `write` could change a read-only tensor of its alias set.
  bool mayWriteReadOnly(const TensorOperand& write) const;

 private:
  /// What may run again around some point, without a certain value being defined again.
  struct Repetition {
    Period loop;  ///< The outermost loop, of regions or branches, that leaves out the definition.
    Period parallelLoop;  ///< The outermost of them whose iterations may overlap.
  };

  void addClaims(const TensorOperand& operand);
  Period loopThatReusesBuffer(const TensorOperand& operand);
  Repetition repetitionAround(Block* block, const Value* value);
  std::optional<BufferConflict::Kind> clashInTime(const Claim& claim, const TensorOperand& write);
  bool isExcused(const Claim& claim, const TensorOperand& write, BufferConflict::Kind kind);
  bool hasStableSlice(const TensorOperand& read);

  // The rules that need more than their operands. Each has its example where it is defined.
  bool readHappensFirst(const TensorOperand& read, const TensorOperand& write);
  bool isCopiedBeforeTheOp(const TensorOperand& read, const TensorOperand& write) const;
  bool haveSeparateBuffers(const Claim& claim, const TensorOperand& write) const;
  bool touchDisjointSlices(const TensorOperand& read, const TensorOperand& write) const;
  bool writesSliceThatIsReplaced(const TensorOperand& read, const TensorOperand& write);
  bool copiesOntoItself(const TensorOperand& read, const TensorOperand& write) const;
  bool isElementwiseAccess(const TensorOperand& read, const TensorOperand& write) const;

  const Places& places_;
  Timeline& timeline_;
  OneShotAnalysisState& state_;
  std::vector<Claim> claims_;
};

}  // namespace minir
