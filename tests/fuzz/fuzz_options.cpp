// The input is a golden test: a line of flags, passes and steps, and the program that they are
// given. Its lines that begin `// FILE: ` make one more file, which every `--script` and every
// `--arg NAME=@...` reads. Nothing else is read, and words that write files are dropped.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "tests/fuzz/fuzzing.h"

namespace minir {
namespace {

std::string_view flagName(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  return word.substr(0, word.find('='));
}

bool writesFile(std::string_view word) {
  return contains(Span<std::string_view>{"o", "html", "svg", "save-script"}, flagName(word));
}

/// Compiled code does not trap, so it is not for mutated programs.
bool compiles(std::string_view word) {
  return word.find("-native") != std::string_view::npos ||
         word.find("-time") != std::string_view::npos;
}

/// Returns its path.
std::string writeSideFile(std::string_view input) {
  std::string path =
      std::filesystem::temp_directory_path() / fmt::format("minir-fuzz-{}", getpid());
  std::ofstream file(path, std::ios::binary);
  for (std::string_view line : linesOf(input))
    if (line.starts_with(kFileLine)) file << line.substr(kFileLine.size()) << '\n';
  return path;
}

}  // namespace

void fuzzOne(std::string_view input) {
  if (!input.starts_with(kArgumentsLine)) return;
  std::string_view line = input.substr(0, input.find('\n')).substr(kArgumentsLine.size());
  std::vector<std::string> words = shellWords(line);
  std::erase_if(words, [](const std::string& word) {
    return writesFile(word) || compiles(word) || word == "--";
  });
  if (words.empty() || !contains(std::vector{"opt", "run", "emit", "slice", "show"}, words[0]))
    return;
  if (words[0] == "show" && (words.size() < 2 || words[1].starts_with('-'))) return;
  words.insert(words.begin() + (words[0] == "show" ? 2 : 1), "-");

  std::string sideFile = writeSideFile(input);
  for (std::string& word : words) {
    if (flagName(word) == "script") word = "--script=" + sideFile;
    if (size_t at = word.find("=@"); at != std::string::npos)
      word.replace(at + 2, word.size(), sideFile);
  }
  runWithinLimits(words, input);
  std::filesystem::remove(sideFile);
}

}  // namespace minir
