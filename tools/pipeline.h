// Running the passes and steps of a command line, in order, verifying after each.
//
//   Pipeline pipeline(invocation);
//   for (const Stage& stage : invocation.stages) pipeline.run(stage, module);
//   pipeline.finish();
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tools/command.h"
#include "tools/step_runner.h"

namespace minir {

/// The flags that `Pipeline` reads, for a command's table.
std::vector<Option> pipelineFlags();

struct StageOutcome {
  std::vector<Diagnostic> remarks;
  std::vector<std::pair<std::string, int64_t>> counters;
};

class Pipeline {
 public:
  /// With `keepsAllRemarks`, an outcome has every remark, whatever `--remarks` lets the user see.
  explicit Pipeline(const Invocation& invocation, bool keepsAllRemarks = false);

  /// Reports the stage's remarks. Throws `Error` for a refused step or a pass that fails.
  StageOutcome run(const Stage& stage, Operation& module);
  /// Reports what passes have to say at the end, and how many refusals were not shown.
  void finish() const;
  /// What has been applied so far, as a file for `--script`.
  std::string script() const;

 private:
  bool isShown(const Diagnostic& remark);

  const Invocation& invocation_;
  RemarkLevel shownLevel_;
  Remarks remarks_;
  size_t refusalsSeen_ = 0;
  std::vector<AppliedStep> script_;
  std::vector<const Pass*> unfinished_;
  Operation* module_ = nullptr;  // That of the last stage.
};

/// A copy of `module` after `stage` with `--force`; null if it fails even so. Reports nothing.
Operation* tryWithForce(const Invocation& invocation, const Stage& stage, Operation& module);

/// A copy of a program, to compare it with later.
Operation& snapshot(Operation& module);

/// Whether a remark says that something was refused, and not that it was done.
bool isRefusalRemark(const Diagnostic& remark);

}  // namespace minir
