#include "tools/completion.h"

#include <algorithm>
#include <utility>

#include "tools/command.h"
#include "tools/flag_word.h"
#include "tools/help.h"
#include "tools/stages.h"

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

const Option* findOptionRow(Span<Option> options, std::string_view name) {
  auto found = std::ranges::find(options, name, &Option::name);
  return found == options.end() ? nullptr : &*found;
}

Candidates choicesOfOption(const Option* option) {
  return option ? Candidates(option->choices.begin(), option->choices.end()) : Candidates();
}

/// After "tile-size=8 sep", the pass's options; after "mode=", that option's choices.
Candidates passOptionCandidates(const Pass& pass, std::string_view typed) {
  std::string_view setting = lastPiece(typed, " ");
  if (size_t equals = setting.find('='); equals != std::string_view::npos)
    return choicesOfOption(findOptionRow(pass.options, setting.substr(0, equals)));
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
  if (command.takesStages) {
    if (const Pass* pass = findPass(registry, name)) return passOptionCandidates(*pass, typed);
    if (name == "e" && isAtStepName(typed)) return namesOfRows(registry.steps);
  }
  return choicesOfOption(findOptionRow(command.flags, name));
}

Candidates flagCandidates(const Registry& registry, const Command& command) {
  Candidates flags = mapToVector(command.flags, flagSpelling);
  flags.emplace_back("--help");
  if (command.takesStages)
    for (const Pass& pass : registry.passes) flags.push_back(fmt::format("--{}", pass.name));
  return flags;
}

/// For the last of `words`, which follow the subcommand.
Candidates argumentCandidates(const Registry& registry, const Command& command,
                              Span<std::string> words) {
  const Option* awaitingValue = nullptr;
  bool hasArgument = false;
  for (const std::string& word : words.dropBack()) {
    if (std::exchange(awaitingValue, nullptr)) continue;
    if (!isFlagWord(word)) {
      hasArgument = true;
    } else if (FlagWord flag(word); !flag.value) {
      const Option* option = findOptionRow(command.flags, flag.name);
      if (option && option->type != OptionType::Flag) awaitingValue = option;
    }
  }
  const std::string& typed = words.back();
  if (awaitingValue) return valueCandidates(registry, command, awaitingValue->name, typed);
  if (!typed.starts_with('-')) return hasArgument ? Candidates() : command.topics;
  FlagWord flag(typed);
  return flag.value ? valueCandidates(registry, command, flag.name, *flag.value)
                    : flagCandidates(registry, command);
}

Candidates lineCandidates(const Registry& registry, Span<std::string> words) {
  if (words.size() < 2) return {};
  std::vector<Command> all = commands();
  if (words.size() == 2)
    return words[1].starts_with('-') ? Candidates{"--help", "--version"} : namesOfRows(all);
  auto command = std::ranges::find(all, words[1], &Command::name);
  if (command == all.end()) return {};
  return argumentCandidates(registry, *command, words.dropFront(2));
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
  return answers;
}

}  // namespace minir
