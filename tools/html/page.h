// `minir opt --html FILE`: records a pipeline as it runs, and writes it as one page.
//
// The page is page.html, into which the build puts page.css and the scripts. All that is added here
// is one piece of JSON, from which the scripts make what is seen.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "parser/printer.h"
#include "tools/run/check.h"

namespace minir {

class PipelinePage final : public StageObserver {
 public:
  /// `module` is the program as it was read from `file`.
  PipelinePage(Invocation& invocation, const SourceFile& file, Operation& module,
               const PrintOptions& options);

  bool wantsAllRemarks() const override { return true; }
  void beforeStage(const Stage& stage, Operation&) override { running_ = &stage; }
  void afterStage(const Stage&, Operation& module, Span<Diagnostic> remarks,
                  const PassContext&) override;
  /// Records the error that has ended the pipeline, in a stage or in a check after one.
  void stoppedBy(const Diagnostic& error);

  std::string toHtml(Span<StageCheck> checks, Span<CacheMeasurement> misses) const;

 private:
  struct Version {
    Operation* module = nullptr;  // A copy.
    std::string listing;
  };
  struct StageRecord {
    size_t version = 0;  // The one after it.
    std::vector<Diagnostic> messages;
    /// For a refused step: the program as it would have been with `--force`, if there is one.
    Operation* forced = nullptr;
  };

  Operation* tryWithForce(const Stage& stage) const;
  std::vector<Operation*> nestsToDraw() const;
  std::vector<std::vector<std::string>> drawNests(std::vector<std::string>& pictures) const;

  Invocation& invocation_;
  const SourceFile& file_;
  const PrintOptions& options_;
  std::vector<Version> versions_;
  std::vector<StageRecord> stages_;
  const Stage* running_ = nullptr;
};

/// page.html with its style and scripts, defined in a file that the build writes.
extern const std::string_view kPageTemplate;

}  // namespace minir
