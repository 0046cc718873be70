// The copies of a plan in words, with the places in the source that call for them.
//
//   line 4: copy of %t (16 bytes) for tensor.insert: its old elements are read after the write
//     line 2: %t is defined here
//     line 4: its buffer would be overwritten here
//     line 5: and %t is read again here
//     help: moving the read on line 5 above line 4 would avoid the copy
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/bufferization/one_shot_analysis.h"

namespace minir {

struct ExplainedCopy {
  Operation* op = nullptr;       ///< The copy is made for this op.
  bool copiesContents = true;    ///< If not, it is only a new buffer.
  std::optional<int64_t> bytes;  ///< Nothing if the size is only known at run time.
  /// A remark that says what is copied and why, with a note for each place and perhaps some help.
  Diagnostic explanation;
};

/// Every copy, in the order of the ops in each function. Call it before the plan is carried out.
std::vector<ExplainedCopy> explainCopies(const BufferizationPlan& plan);

/// Where the value is defined, overwritten and read again, or why it is read-only.
std::vector<Note> explainConflict(const BufferConflict& conflict, OneShotAnalysisState& state);

}  // namespace minir
