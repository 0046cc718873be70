#include "ir/diagnostic.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "ir/refusal.h"

namespace minir {
namespace {

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

void throwError(Location loc, std::string message) {
  throw Error({.loc = loc, .message = std::move(message)});
}

std::vector<std::string> nearMisses(std::string_view name, Span<std::string> candidates) {
  constexpr size_t kLongestName = 200;
  constexpr size_t kMostSuggestions = 3;
  if (name.size() > kLongestName) return {};
  size_t allowed = std::clamp<size_t>(name.size() / 3, 1, 3);
  std::vector<std::pair<size_t, std::string_view>> near;
  for (std::string_view candidate : candidates) {
    if (candidate == name || candidate.size() > kLongestName) continue;
    size_t distance = allowed + 1;
    if (candidate.size() <= name.size() + allowed && name.size() <= candidate.size() + allowed)
      distance = editDistance(name, candidate);
    // A part of a longer name, as `tile` is of `affine-loop-tile`, ranks after all true typos.
    bool isPart = name.size() >= 4 && candidate.find(name) != std::string_view::npos;
    if (distance <= allowed || isPart) near.emplace_back(distance, candidate);
  }
  std::ranges::sort(near);
  std::vector<std::string> names;
  for (auto [distance, candidate] : near) {
    if (distance > near.front().first || names.size() == kMostSuggestions) break;
    if (!contains(names, candidate)) names.emplace_back(candidate);
  }
  return names;
}

std::string didYouMean(std::string_view name, Span<std::string> candidates) {
  std::vector<std::string> names = nearMisses(name, candidates);
  return names.empty() ? "" : fmt::format("; did you mean `{}`?", joined(names, "` or `"));
}

std::string counted(int64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

Diagnostic Refusal::toDiagnostic(std::string_view action, Severity severity) const {
  constexpr std::array kKindNames{"illegal", "unknown", "unsupported", "unprofitable"};
  std::string message =
      fmt::format("cannot {} ({}): {}", action, kKindNames[static_cast<size_t>(kind)], reason);
  return {severity, loc, std::move(message), notes, help};
}

}  // namespace minir
