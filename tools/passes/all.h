// The rows of the tables of passes and steps, one file for each family. A row only turns options
// or words into the arguments of a transform.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/bufferization/analysis_state.h"
#include "tools/registry.h"

namespace minir {

void registerCleanupPasses(Registry& registry);
void registerBufferizePasses(Registry& registry);
void registerBufferPasses(Registry& registry);
void registerLoopPasses(Registry& registry);
void registerLocalityPasses(Registry& registry);

/// For passes that keep the promise of `Pass::staysInFunctions`.
void addFunctionPasses(Registry& registry, Span<Pass> passes);
/// The row of a pass that has no options.
Pass plainPass(std::string_view name, std::string_view summary,
               void (*run)(Operation& root, PassContext& context));

/// For a step whose transform returns more than it needs.
template <class Result>
std::optional<Refusal> refusalIn(const OrRefusal<Result>& result) {
  return result ? std::nullopt : std::optional(result.failure());
}

/// From text such as "bufferize-function-boundaries cache=false". Throws `UsageError`.
BufferizationOptions parseBufferizationOptions(std::string_view text);

}  // namespace minir
