// Makes mutants (tests/support/mutants.h) of the programs in some folders, and counts how many of
// them `equiv` finds. Each that it misses is listed, and can be kept.
//
//   mutate [--mutants=2000] [--seed=0] [--alone] [--save=FOLDER] FOLDER|FILE...
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/diagnostic.h"
#include "tests/support/mutants.h"
#include "tools/files.h"
#include "tools/options.h"

namespace minir {
namespace {

/// In the order of `Fate`.
constexpr std::array<std::string_view, 5> kFateNames = {"DIFFERENT", "same", "not checked",
                                                        "equivalent", "undecided"};
using FateCounts = std::array<int64_t, kFateNames.size()>;

struct MutationPlan {
  int64_t mutants = 2000;
  int64_t seed = 0;
  bool isAlone = false;
  std::string saveFolder;
  std::vector<std::string> paths;
};

MutationPlan readPlan(Span<std::string_view> words) {
  MutationPlan plan;
  for (std::string_view word : words) {
    std::string_view value = word.substr(word.find('=') + 1);
    if (word.starts_with("--mutants=")) {
      plan.mutants = parseInteger(value, "--mutants", 1);
    } else if (word.starts_with("--seed=")) {
      plan.seed = parseInteger(value, "--seed", 0);
    } else if (word.starts_with("--save=")) {
      plan.saveFolder = value;
    } else if (word == "--alone") {
      plan.isAlone = true;
    } else if (std::filesystem::is_directory(word)) {
      for (const auto& entry : std::filesystem::directory_iterator(word))
        if (entry.path().extension() == ".mlir") plan.paths.push_back(entry.path().string());
    } else {
      plan.paths.emplace_back(word);
    }
  }
  if (plan.paths.empty())
    throw UsageError(
        "usage: mutate [--mutants=N] [--seed=N] [--alone] [--save=FOLDER] FOLDER|FILE...");
  std::ranges::sort(plan.paths);
  return plan;
}

template <class Cells>
void printRow(std::string_view kind, const Cells& cells) {
  std::string row = fmt::format("{:<10}", kind);
  for (const auto& cell : cells) row += fmt::format("{:>13}", cell);
  fmt::print("{}\n", row);
}

/// Returns whether the judge is good enough: 99% found, and no more than 0.2% called the same.
bool measure(const MutationPlan& plan) {
  std::map<std::string, FateCounts> byKind;
  FateCounts all{};
  for (int64_t number = 0; number < plan.mutants; ++number) {
    const std::string& path = plan.paths[number % plan.paths.size()];
    std::string program = readFile(path);
    Random random(plan.seed * plan.mutants + number);
    std::optional<Mutant> mutant = mutate(program, random);
    if (!mutant) continue;
    Fate fate = fateOf(program, *mutant, plan.isAlone);
    ++byKind[mutant->kind][static_cast<size_t>(fate)];
    ++all[static_cast<size_t>(fate)];
    if (fate == Fate::Different || fate == Fate::Equivalent) continue;
    fmt::print("mutant {} is {}: {}, {} {}\n", number, kFateNames[static_cast<size_t>(fate)], path,
               mutant->kind, mutant->change);
    if (!plan.saveFolder.empty())
      writeFile(fmt::format("{}/{}.mlir", plan.saveFolder, number), mutant->text);
  }

  printRow("", kFateNames);
  for (const auto& [kind, counts] : byKind) printRow(kind, counts);
  printRow("all", all);
  int64_t found = all[0], missed = all[1], real = found + missed + all[2];
  auto percent = [&](int64_t count) {
    return 100 * static_cast<double>(count) / static_cast<double>(std::max<int64_t>(real, 1));
  };
  fmt::print("of {} that differ: {:.2f}% DIFFERENT, {:.2f}% same\n", real, percent(found),
             percent(missed));
  return percent(found) >= 99 && percent(missed) <= 0.2;
}

}  // namespace
}  // namespace minir

int main(int argc, char** argv) {
  try {
    std::vector<std::string_view> words(argv + 1, argv + argc);
    return minir::measure(minir::readPlan(words)) ? 0 : 1;
  } catch (const std::exception& fault) {
    fmt::print(stderr, "mutate: {}\n", fault.what());
    return 2;
  }
}
