// The flags that `run`, `equiv` and `opt --check` share, and what they mean to the interpreter.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/execution/cache.h"
#include "analysis/execution/equivalence.h"
#include "analysis/execution/interpreter.h"
#include "tools/options.h"

namespace minir {

/// `--arg`, `--seed` and the four limits.
std::vector<Option> interpreterFlags();
/// Those, with `--trials` and `--tolerance`.
std::vector<Option> comparisonFlags();
/// `--cache SIZE,WAYS,LINE`
Option cacheFlag();

execution::RunOptions runOptionsOf(const OptionValues& flags);
execution::ComparisonOptions comparisonOptionsOf(const OptionValues& flags);
/// "32K,8,64". Throws `UsageError` for a cache that cannot exist.
execution::CacheShape parseCacheShape(std::string_view text);
/// With a level for each time that the flag was given; nothing if it was not.
std::optional<execution::Cache> cacheOf(const OptionValues& flags);

/// The flag that raises the limit at which a run stopped; "" if it was not a limit.
std::string adviceFor(execution::StopKind kind);

}  // namespace minir
