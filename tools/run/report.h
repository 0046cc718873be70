// What `minir run` prints: values, statistics and cache misses.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/execution/cache.h"
#include "analysis/execution/interpreter.h"

namespace minir {

/// `7`, or `[[1, 2], [3, 4]]` on one line. An uninitialised element is `?`.
std::string formatValue(Type type, const execution::Datum& datum);
/// The same with a line for each row, in columns; of a large one, only the corners.
std::string formatRows(Type type, const execution::Datum& datum);

std::string formatStatistics(const execution::Statistics& statistics);
/// A table for each level.
std::string formatCacheReport(const execution::Cache& cache);
/// "16,851,008"
std::string withSeparators(int64_t count);

}  // namespace minir
