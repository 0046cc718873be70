// Everything that the command can be extended with: ops, passes and steps.
//
//   int main(int argc, char** argv) {
//     minir::Registry registry = minir::builtinRegistry();
//     registry.ops.add<RepeatDef>();
//     registry.passes.push_back({.name = "peel-repeat", .summary = "...", .run = peelRepeat});
//     return minir::runMinir(registry, argc, argv);
//   }
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/op_registry.h"
#include "ir/refusal.h"
#include "tools/options.h"
#include "tools/step_arguments.h"
#include "transforms/pass_context.h"

namespace minir {

/// Works everywhere that it can under `root`. It throws `Error` only for input that it cannot
/// leave.
struct Pass {
  std::string_view name;  ///< Without dashes.
  std::string_view summary;
  std::vector<Option> options;
  std::function<void(Operation& root, const OptionValues&, PassContext&)> run;
};

/// Works on what the user names. A refusal ends the run.
struct Step {
  std::string_view name;
  std::string_view usage;  ///< What follows the name, as in "%i,%j SIZE,SIZE".
  std::string_view summary;
  std::function<std::optional<Refusal>(StepArguments&, PassContext&)> run;
  /// Whether it changes what a call computes, on purpose, so that `--check` skips it.
  bool changesMeaning = false;
  /// What follows "cannot" in a refusal, if the name is no verb.
  std::string_view action = {};
};

struct Registry {
  OpRegistry ops;
  std::vector<Pass> passes;
  std::vector<Step> steps;
};

/// All of minir's own ops, with their models, and its passes and steps.
Registry builtinRegistry();

/// The whole `minir` command. Returns the exit status.
int runMinir(const Registry& registry, int argc, const char* const* argv);

}  // namespace minir
