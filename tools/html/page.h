// `minir opt --html FILE`: records a pipeline as it runs, and writes it as one page.
//
// The page is page.html, into which the build puts the style and the scripts. All that is added
// here is one piece of JSON, which data.js describes and from which the scripts make what is seen.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parser/printer.h"
#include "tools/native/stopwatch.h"
#include "tools/run/check.h"

namespace minir {

class PipelinePage {
 public:
  /// What the page shows for a stage. The input comes first, as a stage that does nothing.
  struct Entry {
    const Stage* stage = nullptr;
    size_t version = 0;  ///< Of the program after it.
    std::vector<Diagnostic> messages;
    std::optional<StageCheck> check;
    std::optional<CacheMeasurement> misses;
    std::optional<native::StageTime> time;
    /// For a refused step: the program as it would have been with `--force`, if there is one.
    Operation* forced = nullptr;
  };

  /// `module` is the program as it was read from `file`.
  PipelinePage(const Invocation& invocation, const SourceFile& file, Operation& module,
               const PrintOptions& options);

  void beginStage(const Stage& stage) { entries_.push_back({&stage, versions_.size() - 1}); }
  void endStage(Operation& module, std::vector<Diagnostic> remarks);
  Entry& current() { return entries_.back(); }
  /// Records the error that has ended the pipeline, in a stage or in a check after one.
  void stoppedBy(const Diagnostic& error);

  std::string toHtml() const;

 private:
  struct Version {
    Operation* module = nullptr;  // A copy.
    std::string listing;
  };

  /// For each entry, the program that it has made; null if it has made none.
  std::vector<Operation*> newModules() const;
  std::string messagesToJson(const Entry& entry, Operation& before) const;

  const Invocation& invocation_;
  const SourceFile& file_;
  const PrintOptions& options_;
  std::vector<Version> versions_;
  std::vector<Entry> entries_;
};

/// One version of the program, as JSON that listing.cpp describes.
std::string listingOf(Operation& module, const PrintOptions& options);

/// page.html with its style and scripts, defined in a file that the build writes.
extern const std::string_view kPageTemplate;

}  // namespace minir
