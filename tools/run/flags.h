// The flags that `run`, `equiv` and `opt --check` share, and what they mean to the interpreter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/cache.h"
#include "analysis/execution/equivalence.h"
#include "analysis/execution/interpreter.h"
#include "tools/options.h"

namespace minir {

/// `--seed` and the four limits.
std::vector<Option> interpreterFlags();
/// Those, with `--trials` and `--tolerance`.
std::vector<Option> comparisonFlags();
/// `--cache SIZE,WAYS,LINE`
Option cacheFlag();

execution::RunOptions runOptionsOf(const OptionValues& flags);
execution::ComparisonOptions comparisonOptionsOf(const OptionValues& flags);
/// Nothing if the flag was not given. Throws `UsageError` for a cache that cannot exist.
std::optional<execution::CacheShape> cacheShapeOf(const OptionValues& flags);

/// The flag that raises the limit at which a run stopped; "" if it was not a limit.
std::string adviceFor(execution::StopKind kind);

}  // namespace minir
