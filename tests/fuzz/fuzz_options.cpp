// The input is a golden test: a line of flags, passes and steps, and the program that they are
// given. Words that name files are dropped, so that only standard input is read and nothing is
// written.
#include <algorithm>

#include "tests/fuzz/fuzzing.h"

namespace minir {
namespace {

bool writesFile(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  word = word.substr(0, word.find('='));
  return word == "o" || word == "html" || word == "svg";
}

/// Compiled code does not trap, so it is not for mutated programs.
bool compiles(std::string_view word) {
  return word.find("-native") != std::string_view::npos ||
         word.find("-time") != std::string_view::npos;
}

}  // namespace

void fuzzOne(std::string_view input) {
  constexpr std::string_view kArguments = "// ARGS: ";
  if (!input.starts_with(kArguments)) return;
  std::string_view line = input.substr(0, input.find('\n')).substr(kArguments.size());
  std::vector<std::string> words = shellWords(line);
  std::erase_if(words, [](const std::string& word) {
    return writesFile(word) || compiles(word) || word == "--";
  });
  if (words.empty() || !contains(std::vector{"opt", "run", "emit", "slice", "show"}, words[0]))
    return;
  if (words[0] == "show" && (words.size() < 2 || words[1].starts_with('-'))) return;
  words.insert(words.begin() + (words[0] == "show" ? 2 : 1), "-");
  runWithinLimits(words, input);
}

}  // namespace minir
