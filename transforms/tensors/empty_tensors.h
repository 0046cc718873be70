// Computing a tensor where it will end up. If it starts from `tensor.empty` and is then inserted
// somewhere, it may as well start from that slice, since any elements will do:
//
//   %e = tensor.empty()                          %e = tensor.extract_slice %all[4] [4] [1]
//   %p = linalg.fill outs(%e)             =>     %p = linalg.fill outs(%e)
//   tensor.insert_slice %p into %all[4]          tensor.insert_slice %p into %all[4]
//
// Bufferization then needs neither the allocation nor the copy. Only this one use of the empty
// tensor changes, so several parts may share it. A destination that is made too late is moved up.
#pragma once

#include "transforms/pass_context.h"

namespace minir {

/// `--eliminate-empty-tensors`
void eliminateEmptyTensors(Operation& root, PassContext& context);

}  // namespace minir
