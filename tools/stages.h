// Turning the three ways of asking for work into stages. Each throws `UsageError`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/command.h"

namespace minir {

/// The names in a table of commands, options, passes or steps.
template <class Rows>
std::vector<std::string> namesOfRows(const Rows& rows) {
  return mapToVector(rows, [](const auto& row) { return std::string(row.name); });
}

/// Null if there is none of that name.
const Pass* findPass(const Registry& registry, std::string_view name);

/// `--affine-loop-tile="tile-size=8 separate"`
Stage passStage(const Pass& pass, std::string_view options);
/// `--pass-pipeline='builtin.module(func.func(cse, affine-loop-tile{tile-size=8}))'`
std::vector<Stage> parsePassPipeline(const Registry& registry, std::string_view text);
/// `-e 'skew %j %i 1; tile %i,%j 4,4'`
std::vector<Stage> parseSteps(const Registry& registry, std::string_view text);

}  // namespace minir
