// A stage is one pass or step of a pipeline. There are three ways to ask for stages; each function
// here reads one, and throws `UsageError`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/sources.h"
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
  std::string function;  ///< From `@main: unroll %i 2`: where the step looks names up.
  std::string comment;   ///< What follows `//` on its line.
  Location loc;          ///< Its place, if it comes from a script.
};

/// `--affine-loop-tile="tile-size=8 separate"`
Stage passStage(const Pass& pass, std::string_view options);
/// `--pass-pipeline='builtin.module(func.func(cse, affine-loop-tile{tile-size=8}))'`
std::vector<Stage> parsePassPipeline(const Registry& registry, std::string_view text);
/// The reverse, with the value of every option. Steps are comments.
std::string describePipeline(Span<Stage> stages);
/// `-e 'skew %j %i 1; tile %i,%j 4,4'`. A newline ends a step as `;` does, `//` starts a comment,
/// and a pass may stand among the steps, as `--cse`. `script` is the file that holds `text`, if
/// any.
std::vector<Stage> parseSteps(const Registry& registry, std::string_view text,
                              const SourceFile* script = nullptr);

}  // namespace minir
