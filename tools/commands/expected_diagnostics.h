// `--verify-diagnostics`: compares what minir reports with what the file's comments expect.
//
//   // expected-error @+1 {{undefined value}}
//   return %x : i32
//   %y = arith.addi %a, %b : f32   // expected-error-re {{needs {{.*}} integer}}
//
// The kinds are `error`, `warning`, `remark` and `note`. The line is the comment's own, or `@+N`,
// `@-N`, `@below`, `@above` or `@unknown`. An error or warning that nothing expects is a failure.
// A remark or note is not, because minir explains much that mlir-opt passes over in silence.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/render/console.h"

namespace minir {

/// Stands in for the real console, and keeps from it the diagnostics that were expected.
class ExpectedDiagnostics final : public Console {
 public:
  /// `mode` is the flag's value. Throws `Error` for a malformed expectation.
  ExpectedDiagnostics(Console& console, const SourceFile& file, std::string_view mode);

  void out(std::string_view text) override { console_.out(text); }
  void err(std::string_view text) override { console_.err(text); }
  std::string readStandardInput() override { return console_.readStandardInput(); }
  void report(const Sources& sources, const Diagnostic& diagnostic) override;

  /// Reports the expectations that were not met. Returns whether all was as expected.
  bool finish(const Sources& sources);

 private:
  struct Expectation {
    Location loc;
    std::string_view kind;
    unsigned line = 0;  // 0 for a diagnostic with no place.
    std::string_view text;
    std::optional<std::string> pattern;
    bool isMet = false;
  };

  /// Also returns the `@above` or `@below` that its line still depends on.
  std::optional<std::pair<Expectation, std::string_view>> readLine(std::string_view text,
                                                                   unsigned line) const;
  bool meets(std::string_view kind, unsigned line, const std::string& message);

  Console& console_;
  const SourceFile& file_;
  std::string_view mode_;
  std::vector<Expectation> expectations_;  // Sorted by line.
  bool hasFailed_ = false;
};

}  // namespace minir
