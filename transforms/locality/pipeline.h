// Pipelining of transfers: the next iteration's data is fetched while this one computes.
//
//   affine.for %i = 0 to 8 {                   start %A[0] -> %row[0]
//     start %A[%i] -> %row                     affine.for %i = 1 to 8 {
//     wait                            =>         start %A[%i] -> %row[%i mod 2]
//     compute on %row                            wait, and compute on %row[(%i - 1) mod 2]
//   }                                          }
//                                              wait, and compute on %row[1]
//
// A transfer is incoming if its target is in a higher memory space than its source. Its target and
// its tag get a leading dimension of 2, and then all else in the body is shifted by one iteration.
// So the loop must not write what the next transfer reads, nor keep values in the target from one
// iteration to the next.
#pragma once

#include <optional>

#include "ir/dialects/affine.h"
#include "transforms/pass_context.h"

namespace minir {

/// Pipelines the incoming `affine.dma_start` ops that stand directly in the body, and replaces the
/// loop. A transfer that has to stay gets a remark; it is a refusal only if none is pipelined.
std::optional<Refusal> pipelineDataTransfer(AffineForOp loop, PassContext& context);

/// The pass: does so for each loop under `root` that has such a transfer.
void pipelineDataTransfers(Operation& root, PassContext& context);

}  // namespace minir
