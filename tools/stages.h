// A stage is one pass or step of a pipeline. There are three ways to ask for stages; each function
// here reads one, and throws `UsageError`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/registry.h"

namespace minir {

/// A pass with its options, or a step with its words.
struct Stage {
  std::string title;  ///< As the user wrote it.
  const Pass* pass = nullptr;
  OptionValues options{{}, ""};
  /// From `--pass-pipeline`: the ops to descend through, below the top module, to reach the roots.
  std::vector<std::string> anchors;
  const Step* step = nullptr;
  std::vector<std::string> words;
};

/// `--affine-loop-tile="tile-size=8 separate"`
Stage passStage(const Pass& pass, std::string_view options);
/// `--pass-pipeline='builtin.module(func.func(cse, affine-loop-tile{tile-size=8}))'`
std::vector<Stage> parsePassPipeline(const Registry& registry, std::string_view text);
/// `-e 'skew %j %i 1; tile %i,%j 4,4'`
std::vector<Stage> parseSteps(const Registry& registry, std::string_view text);

}  // namespace minir
