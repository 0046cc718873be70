// What a Tab may become in a shell, from the same tables as the help. `completion.bash` asks.
//
//   minir opt k.mlir --affine-loop-tile="separate tile-s     =>     tile-size=   tile-sizes=
#include <algorithm>

#include "tools/commands/command_line.h"
#include "tools/names.h"

namespace minir {
namespace {

using Candidates = std::vector<std::string>;

/// Without their quotes. The last word is the one being typed, and may be empty or inside a quote.
std::vector<std::string> typedWords(std::string_view line) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (char c : line) {
    if (c == quote)
      quote = 0;
    else if (!quote && (c == '"' || c == '\''))
      quote = c;
    else if (quote || c != ' ')
      words.back() += c;
    else if (!words.back().empty())
      words.emplace_back();
  }
  return words;
}

/// What follows the last separator; all of `text` if it has none.
std::string_view lastPiece(std::string_view text, std::string_view separators) {
  return text.substr(text.find_last_of(separators) + 1);
}

Candidates choicesOfOption(const Option* option) {
  return option ? Candidates(option->choices.begin(), option->choices.end()) : Candidates();
}

/// After "tile-size=8 sep", the pass's options; after "mode=", that option's choices.
Candidates passOptionCandidates(const Pass& pass, std::string_view typed) {
  std::string_view setting = lastPiece(typed, " ");
  if (size_t equals = setting.find('='); equals != std::string_view::npos)
    return choicesOfOption(findRow(pass.options, setting.substr(0, equals)));
  return mapToVector(pass.options, [](const Option& option) {
    return fmt::format("{}{}", option.name, option.type == OptionType::Flag ? "" : "=");
  });
}

/// True of "skew %j %i 1; ti", and not of "tile %".
bool isAtStepName(std::string_view steps) {
  std::string_view step = lastPiece(steps, ";");
  return step.find(' ', step.find_first_not_of(' ')) == std::string_view::npos;
}

Candidates valueCandidates(const Registry& registry, const Command& command, std::string_view name,
                           std::string_view typed) {
  if (const Pass* pass = findRow(command.passes(registry), name))
    return passOptionCandidates(*pass, typed);
  if (command.takesStages && name == "e" && isAtStepName(typed)) return namesOfRows(registry.steps);
  return choicesOfOption(findRow(command.flags, name));
}

/// For the last of `words`, which follow the subcommand.
Candidates argumentCandidates(const Registry& registry, const Command& command,
                              Span<std::string> words) {
  std::vector<CommandItem> items = itemsOf(command, words);
  bool isOnlyDashes = words.back() == "-" || words.back() == "--";
  if (!isOnlyDashes && items.back().value) {
    auto [name, value] = items.back();
    if (name) return valueCandidates(registry, command, *name, *value);
    auto isArgument = [](CommandItem item) { return !item.name; };
    bool isTopic = command.takesTopic && std::ranges::count_if(items, isArgument) == 1;
    return isTopic ? namesOfRows(registry.topics) : Candidates();
  }
  Candidates flags = mapToVector(command.flagNames(registry), flagSpelling);
  flags.emplace_back("--help");
  return flags;
}

Candidates lineCandidates(const Registry& registry, Span<std::string> words) {
  if (words.size() < 2) return {};
  if (words.size() == 2)
    return words[1].starts_with('-') ? Candidates{"--help", "--version"} : namesOfRows(commands());
  const Command* command = findRow(commands(), words[1]);
  return command ? argumentCandidates(registry, *command, words.dropFront(2)) : Candidates();
}

}  // namespace

std::vector<std::string> completions(const Registry& registry, std::string_view line,
                                     std::string_view word) {
  std::vector<std::string> words = typedWords(line);
  std::string_view stem = lastPiece(words.back(), " =;");
  if (!word.ends_with(stem)) return {};
  // Inside a quote, the shell replaces all that the quote holds.
  std::string kept(word.substr(0, word.size() - stem.size()));
  std::vector<std::string> answers;
  for (const std::string& candidate : lineCandidates(registry, words))
    if (candidate.starts_with(stem)) answers.push_back(kept + candidate);
  std::ranges::sort(answers);
  answers.erase(std::unique(answers.begin(), answers.end()), answers.end());
  return answers;
}

}  // namespace minir
