// `--fold-memref-alias-ops`: has loads and stores reach through views to the buffer itself.
#pragma once

#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

/// Says in `remarks` which accesses have to keep their view, and why.
void foldMemRefAliasOps(Operation& root, Remarks& remarks);

}  // namespace minir
