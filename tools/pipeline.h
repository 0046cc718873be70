// Running the passes and steps of a command line, in order, verifying after each.
#pragma once

#include <string>
#include <vector>

#include "tools/command.h"

namespace minir {

/// Is shown the program around each stage: `--check`, `--html` and `--mlir-timing` are such.
class StageObserver {
 public:
  virtual ~StageObserver() = default;
  /// Whether `afterStage` is to get every remark, whatever `--remarks` lets the user see.
  virtual bool wantsAllRemarks() const { return false; }
  virtual void beforeStage(const Stage&, Operation& /*module*/) {}
  /// The module has been verified. Throwing `Error` stops the pipeline.
  virtual void afterStage(const Stage&, Operation& /*module*/, Span<Diagnostic> /*remarks*/,
                          const PassContext&) {}
};

/// Whether a remark says that something was refused, and not that it was done.
bool isRefusalRemark(const Diagnostic& remark);

/// The flags that `runPipeline` reads, for a command's table.
std::vector<Option> pipelineFlags();

/// Reports remarks as they come. Throws `Error` for a refused step or a pass that fails.
void runPipeline(Invocation& invocation, Operation& module, Span<StageObserver*> observers = {});

}  // namespace minir
