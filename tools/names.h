// Finding a row by its name in a table of commands, options, passes, steps or topics, and what to
// say when there is none.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "ir/diagnostic.h"
#include "tools/options.h"

namespace minir {

/// The end of a message about a `name` that is not among `names`: the near misses, or else all the
/// choices, unless there are too many to read.
inline std::string suggestion(std::string_view name, Span<std::string> names) {
  constexpr size_t kMostListed = 20;
  std::string advice = didYouMean(name, names);
  if (!advice.empty() || names.size() > kMostListed) return advice;
  return names.empty() ? "; there are none" : fmt::format("; the choices are {}", joined(names));
}

template <class Rows>
std::vector<std::string> namesOfRows(const Rows& rows) {
  return mapToVector(rows, [](const auto& row) { return std::string(row.name); });
}

/// The last row of that name, so that a user's row hides a built-in one. Null if there is none.
template <class Rows>
const auto* findRow(const Rows& rows, std::string_view name) {
  decltype(&*rows.begin()) found = nullptr;
  for (const auto& row : rows)
    if (row.name == name) found = &row;
  return found;
}

/// Whether no later row hides this one.
template <class Rows, class Row>
bool isVisible(const Rows& rows, const Row& row) {
  return findRow(rows, row.name) == &row;
}

/// Throws `UsageError` if there is none. `what` is such as "step".
template <class Rows>
const auto& pickRow(const Rows& rows, std::string_view name, std::string_view what) {
  if (const auto* row = findRow(rows, name)) return *row;
  throw UsageError(
      fmt::format("unknown {} `{}`{}", what, name, suggestion(name, namesOfRows(rows))));
}

}  // namespace minir
