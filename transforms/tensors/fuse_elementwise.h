// Elementwise fusion: the consumer computes each element of its input when it needs it, so the
// tensor between the two ops is never stored.
//
//   %t = linalg.transpose ins(%a)              %r = linalg.generic ins(%a[j, i], %v[j]) {
//   %b = linalg.broadcast ins(%v)       =>       yield %x + %y
//   %r = linalg.add ins(%t, %b)                }
//
// The consumer keeps its loops and their order, so no sum is regrouped. On buffers, the producer
// must also be able to move down to the consumer, and nothing else may need what it wrote.
#pragma once

#include <vector>

#include "ir/affine_map.h"
#include "ir/dialects/linalg.h"
#include "transforms/pass_context.h"

namespace minir {

struct ElementwiseFusionPlan {
  Operation* producer = nullptr;
  Operation* consumer = nullptr;
  /// Which operand of the producer is the output that the consumer reads.
  unsigned output = 0;
  /// The inputs of the consumer that are this output, in order. For each there is a map from the
  /// consumer's loops to the producer's.
  std::vector<unsigned> inputs;
  std::vector<AffineMap> toProducerLoops;
  /// False if it has other users. It is then one that only moves elements.
  bool erasesProducer = true;
};

/// The op with only parallel loops that made the elements of this input of a `Structured` op; or
/// null.
Operation* findElementwiseProducer(Use& input, MemoryModel& memory);
OrRefusal<ElementwiseFusionPlan> planElementwiseFusion(Operation& producer, Use& input,
                                                       PassContext& context);
/// Returns the op that takes the consumer's place.
GenericOp applyElementwiseFusion(const ElementwiseFusionPlan& plan);

/// `--linalg-fuse-elementwise-ops`
void fuseElementwiseOps(Operation& root, PassContext& context);

}  // namespace minir
