// Running a pass on the parts of a large module (ir/module_parts.h), on several threads.
//
// Each part has a `PassContext` of its own, and what those collect is joined in the order of the
// text. The parts do not depend on the number of threads, so neither does the outcome.
#pragma once

#include <cstdint>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"
#include "transforms/pass_context.h"

namespace minir {

/// Throws `Error` if the parts together make more than `newOpLimit` ops.
void runOnParts(Span<Operation*> parts, int64_t newOpLimit, PassContext& context,
                FunctionRef<void(Operation& part, PassContext&)> run);

}  // namespace minir
