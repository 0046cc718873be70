// Arguments of a public function on which `llvm.noalias` cannot be written.
//
//   func.call @f(%low_half, %high_half)        both lie in one buffer
//
// The function then cannot tell its other callers to pass distinct buffers. So it does not rely on
// that: such an argument is read-only, and an op that would write it gets a copy.
#pragma once

#include "analysis/bufferization/one_shot_analysis.h"
#include "ir/containers/id_map.h"

namespace minir {

struct SharedArguments final : OneShotAnalysisState::Extension {
  ValueSet values;
};

/// `analyzeOp`, with the arguments in `shared` read-only.
OrError<BufferizationPlan> analyzeOpWithShared(Operation& root, const BufferizationOptions& options,
                                               ValueRange shared);

}  // namespace minir
