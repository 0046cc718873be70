// Freeing the buffers that a program allocates, and making it need fewer of them at once.
//
//   %t = memref.alloc()                      %t = memref.alloc()
//   linalg.fill ... outs(%t)          =>     linalg.fill ... outs(%t)
//   memref.copy %t, %out                     memref.copy %t, %out
//   ...                                      memref.dealloc %t
//                                            ...
//
// The files of this folder, in the order to read them:
//
//   base_buffers, buffer_graph     which memrefs may have the same buffer, and where they are live
//   ownership                      which memref has to free each buffer, and where
//   held_buffers, ownership_walk   one pass of that analysis
//   insert_frees                   the deallocs, and the flags that some of them need
//   module_ownership               the same across calls
//   early_frees, out_params, lifetimes     the other passes, and `minir show lifetimes`
#pragma once

#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

/// Frees each heap buffer once, right after its last use. It copies nothing and changes no
/// signature. A buffer that it has to leave gets a remark.
void deallocateBuffers(Operation& root, PassContext& context);

/// Moves each dealloc up, within its block, to just after the last use of its buffer.
void optimizeAllocationLiveness(Operation& root, PassContext& context);

struct OutParamOptions {
  bool modifyPublicFunctions = false;
  /// Whether a function writes straight to the new argument, in place of a buffer that it
  /// allocated.
  bool hoistStaticAllocs = false;
  bool hoistDynamicAllocs = false;
  bool addResultAttribute = false;  ///< Marks each new argument `bufferize.result`.
};

/// Turns the results that are always new buffers into arguments, which the callers allocate.
void convertResultsToOutParams(Operation& root, const OutParamOptions& options,
                               PassContext& context);

}  // namespace minir
