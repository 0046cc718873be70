// Running steps: those of the command line, and those that a pass chooses. What a pass applied is
// written down as the user would have typed it, so it is a script that gives the same program.
//
//   steps.apply("permute %0,%1", {k, j}, "%B is now read along its rows");
//                                            =>    permute %k,%j_2  // %B is now read along ...
//
// Before a step, each value takes the name that it is printed with, and after it the loops that it
// copied are numbered. That takes time linear in the function. So in a large program, unless its
// script is to be saved, `apply` leaves that out, and costs no more than the step itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/id_map.h"
#include "tools/registry.h"

namespace minir {

struct Stage;

/// A line of `--save-script`.
struct AppliedStep {
  std::string text;
  std::string reason;
};

class StepRunner {
 public:
  /// `scope` is where the command line looks names up: the module, or the function of `-f`.
  StepRunner(const Registry& registry, Operation& scope, PassContext& context,
             bool savesScript = true);

  /// Runs a step of the command line. Throws `Error` if it is refused. If it applies other steps,
  /// those are written down in its place.
  void run(const Stage& stage);
  /// Runs one step, in which `%0`, `%1` and so on stand for `values`, all of one function. A loop
  /// goes by its induction variable. A refusal leaves the program as it was.
  std::optional<Refusal> apply(std::string_view step, ValueRange values, std::string_view reason);
  /// The same for a trial on a copy: nothing is named or written down, and no time is spent on
  /// that.
  std::optional<Refusal> attempt(std::string_view step, ValueRange values,
                                 PassContext& context) const;
  /// In order, without those that were refused.
  const std::vector<AppliedStep>& applied() const { return applied_; }

 private:
  Operation& scopeOf(const Value* value);

  const Registry& registry_;
  Operation& scope_;
  PassContext& context_;
  bool savesScript_;
  std::optional<bool> keepsScript_;
  std::vector<AppliedStep> applied_;
  std::optional<OpSet> namedFunctions_;  // Those that a script names, as in `@main: unroll %i 2`.
};

}  // namespace minir
