// Finding the model of an op. An op that is one of a kind has `Bufferizable` attached to it. Any
// other gets the model of its family, which follows from its interfaces and traits:
//
//   linalg.matmul is `Structured`      it reads its inputs, and writes its outputs in place
//   scf.for is a `RegionBranch`        it hands its tensors on to its region and its results
//
// So a new op of one of these families, also one that a user registers, bufferizes with no code.
#pragma once

#include <cstdint>

#include "analysis/bufferization/bufferizable.h"

namespace minir {

enum class BufferizationFamily : uint8_t {
  None,
  Forwarding,   ///< A `Branch`, a `RegionBranch` or its terminator that only hands tensors on.
  Reducing,     ///< A parallel loop, or a terminator by which it combines what its iterations give.
  Structured,   ///< A `Structured` op.
  Elementwise,  ///< An op with the trait `Elementwise`.
  ExtractSlice,  ///< A `Sliced` op whose result is the part.
  InsertSlice,   ///< A `Sliced` op whose operands are the part and then the whole.
  Reshape,       ///< A `Reshape`.
};

BufferizationFamily bufferizationFamilyOf(Operation& op);

/// The op's own model, or else that of its family; null if it has neither.
const Bufferizable* findBufferizableModel(Operation& op);

/// For the family `Forwarding`, and for the arguments of blocks that are branched to.
const Bufferizable& forwardingModel();
/// For an op that keeps its tensors, so that its operands and results are converted around it.
const Bufferizable& opaqueModel();
/// For the families from `Structured` on.
const Bufferizable& tensorFamilyModel(BufferizationFamily family);

void attachTensorModels(OpRegistry& registry);
void attachFunctionModels(OpRegistry& registry);

}  // namespace minir
