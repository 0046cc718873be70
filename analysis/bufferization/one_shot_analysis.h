// The whole analysis. It reads the IR and returns a plan; one_shot_bufferize.h carries that out.
//
// For each function, callees first:
//
//   Timeline, TensorGraph     number the ops, and ask their models about each tensor
//   ConflictRules             work out each tensor's place, and the claims that reads make
//   decideInPlace             merge alias sets, and copy where that would break a claim
//   inferBufferTypes          choose layouts, and copy where an op cannot take one
//   FunctionSummaries         note what callers have to know
#pragma once

#include <memory>
#include <vector>

#include "analysis/bufferization/one_shot_state.h"
#include "ir/diagnostic.h"

namespace minir {

struct BufferizationPlan {
  struct Operand {
    Use* use = nullptr;
    Type tensorType;
    MemRefType bufferType;  ///< What the op is to be handed, after any copy.
  };

  /// The decisions: copies, alias sets, buffer types and `FunctionSummaries`.
  std::unique_ptr<OneShotAnalysisState> state;
  /// The functions whose signatures change.
  std::vector<Operation*> functions;
  /// The other ops that work on tensors, each after those that define its operands.
  std::vector<Operation*> ops;
  /// Their tensor operands, in that order.
  std::vector<Operand> operands;
  std::vector<Value*> tensors;
};

/// Plans the bufferization of all that is in `root`, or says which op prevents it.
OrError<BufferizationPlan> analyzeOp(Operation& root, const BufferizationOptions& options);

}  // namespace minir
