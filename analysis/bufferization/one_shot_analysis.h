// The whole analysis. It reads the IR and returns a plan; one_shot_bufferize.h carries that out.
//
//   1  %t = ...
//   2  %u = tensor.insert %x into %t[%i]       may this store into the buffer of %t?
//   3  %y = tensor.extract %t[%j]
//
// Each function, callees first, goes through these steps. That is also the order to read them in.
//
//   timeline           numbers the ops                            1, 2, 3
//   tensor_graph       asks each op's model what it would do      2 writes %t, and %u is its alias
//   places             finds where in a buffer each tensor lies   both are all of %t
//   conflict_rules     gives each read a live range               %t is live from 2 to 3
//   in_place_analysis  copies where a write is in a live range    2 gets a copy
//   borrowed_buffers   copies what a memref op could change       %t is not made from a memref
//   buffer_types       chooses layouts                            the copy is row-major
//   function_summary   notes what callers have to know            nothing writes to %t
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "ir/diagnostic.h"

namespace minir {

struct BufferizationPlan {
  struct Operand {
    Use* use = nullptr;
    Type tensorType;
    MemRefType bufferType;  ///< What the op is to be handed, after any copy.
  };

  /// The decisions: copies, alias sets and buffer types.
  std::unique_ptr<OneShotAnalysisState> state;
  /// The functions whose signatures change.
  std::vector<Operation*> functions;
  /// Those whose signatures stay, because something other than a call refers to them.
  std::vector<Operation*> keptFunctions;
  /// The arguments that the plan takes to be distinct. One may be listed several times.
  std::vector<Value*> distinctArguments;
  /// The other ops that work on tensors, each after those that define its operands.
  std::vector<Operation*> ops;
  /// Their tensor operands, in that order.
  std::vector<Operand> operands;
  std::vector<Value*> tensors;
};

/// Plans the bufferization of all that is in `root`, or says which op prevents it.
OrError<BufferizationPlan> analyzeOp(Operation& root, const BufferizationOptions& options);

/// A copy in words, with the places in the source that call for it.
struct ExplainedCopy {
  Operation* op = nullptr;       ///< The copy is made for this op.
  bool copiesContents = true;    ///< If not, it is only a new buffer.
  std::optional<int64_t> bytes;  ///< Nothing if the size is only known at run time.
  /// A remark that says what is copied and why, with a note for each place and perhaps some help.
  Diagnostic explanation;
};

/// Every copy: the snapshots, and then the others in the order of the ops in each function. Call it
/// before the plan is carried out.
std::vector<ExplainedCopy> explainCopies(const BufferizationPlan& plan);

/// Where the value is defined, overwritten and read again, or why it is read-only.
std::vector<Note> explainConflict(const BufferConflict& conflict, OneShotAnalysisState& state);

}  // namespace minir
