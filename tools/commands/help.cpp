// The texts of `--help`, made from the same tables that the command line is parsed with.
#include <algorithm>
#include <utility>
#include <vector>

#include "tools/commands/command_line.h"
#include "tools/names.h"
#include "tools/render/table.h"

namespace minir {
namespace {

constexpr size_t kHelpWidth = 100;
/// A longer name gets a line to itself, so that it does not push every explanation to the right.
constexpr size_t kLongestNameInColumn = 37;

struct HelpEntry {
  std::string name;
  std::string explanation;
};

/// Names on the left, and their explanations on the right, wrapped to the width of the help.
std::string helpColumns(Span<HelpEntry> entries) {
  size_t longest = 0;
  for (const HelpEntry& entry : entries)
    if (entry.name.size() <= kLongestNameInColumn) longest = std::max(longest, entry.name.size());
  size_t margin = longest + 3;  // Each word brings one more space.
  std::string text;
  for (const HelpEntry& entry : entries) {
    std::string line = "  " + entry.name;
    if (line.size() >= margin) text += std::exchange(line, "") + '\n';
    line.resize(margin, ' ');
    for (std::string_view word : split(entry.explanation, " ")) {
      if (line.size() + 1 + word.size() > kHelpWidth)
        text += std::exchange(line, std::string(margin, ' ')) + '\n';
      line += fmt::format(" {}", word);
    }
    text += line + '\n';
  }
  return text;
}

/// Words on as few lines as fit, of which all but the first are indented.
std::string wrapped(std::string_view words) {
  std::string text;
  size_t lineStart = 0;
  for (std::string_view word : split(words, " ")) {
    if (text.size() - lineStart + 1 + word.size() > kHelpWidth) {
      lineStart = text.size() + 1;
      text += "\n ";
    }
    text += fmt::format("{}{}", text.empty() ? "" : " ", word);
  }
  return text + '\n';
}

std::string optionTable(Span<Option> options, bool areFlags) {
  std::vector<HelpEntry> entries;
  std::vector<std::string> withoutEffect;
  for (const Option& option : options) {
    std::string spelling = areFlags ? flagSpelling(option.name) : std::string(option.name);
    if (std::string value = valueSpelling(option); !value.empty())
      spelling += (areFlags ? " " : "=") + value;
    if (option.help.empty()) {
      withoutEffect.push_back(spelling);
      continue;
    }
    std::string help(option.help);
    if (!option.defaultValue.empty() && option.type != OptionType::Choice)
      help += fmt::format(" (default: {})", option.defaultValue);
    entries.push_back({spelling, help});
  }
  if (!withoutEffect.empty())
    entries.push_back({"(accepted, with no effect)", joined(withoutEffect)});
  return helpColumns(entries);
}

std::string stageTables(const Registry& registry) {
  std::vector<std::string> passes;
  for (const Pass& pass : registry.passes)
    if (isVisible(registry.passes, pass)) passes.push_back(flagSpelling(pass.name));
  std::ranges::sort(passes);
  std::vector<HelpEntry> steps;
  for (const Step& step : registry.steps)
    if (isVisible(registry.steps, step))
      steps.push_back({fmt::format("{} {}", step.name, step.usage), std::string(step.summary)});
  return fmt::format(
      "\nPasses work everywhere they can. `minir opt --list-passes` says what each does, "
      "and\n`minir opt --PASS --help` lists its options.\n{}"
      "\nSteps work on what you name, as in -e 'unroll %i 4; promote %j'.\n{}",
      wrapped("They are: " + joined(passes, " ")), helpColumns(steps));
}

std::string topicTable(const Registry& registry) {
  Table table;
  for (const Topic& topic : registry.topics)
    if (isVisible(registry.topics, topic))
      table.addRow({std::string(topic.name), std::string(topic.summary)});
  return table.render(2);
}

std::string taskTable() {
  return helpColumns(std::vector<HelpEntry>{
      {"run a kernel", "minir run FILE --arg A=iota"},
      {"tile and check, or learn why not", "minir opt FILE -e 'tile %i,%j 4,4' --check"},
      {"draw the dependences", "minir show deps FILE --svg deps.svg"},
      {"see cache misses fall", "minir opt FILE -e 'tile %i,%j 8,8' --cache 1K,16,64"},
      {"learn why a copy is made", "minir show copies FILE"},
      {"see what feeds a value", "minir slice FILE %sum --backward"},
      {"see which regions repeat", "minir show regions FILE"},
      {"move an alloca out of a loop", "minir opt FILE -e 'independent %buf %i; hoist %buf'"},
  });
}

}  // namespace

std::string valueSpelling(const Option& option) {
  if (option.standsAlone()) return "";
  return option.type == OptionType::Choice ? joined(option.choices, "|")
                                           : std::string(option.valueName);
}

std::string programHelp() {
  Table table;
  for (const Command& command : commands())
    table.addRow(
        {fmt::format("minir {} {}", command.name, command.usage), std::string(command.summary)});
  return fmt::format(
      "minir reads, transforms, explains and runs MLIR's loops and buffers.\n\n{}\n"
      "For example, with the names that your file gives to its values and loop variables:\n\n{}\n"
      "FILE may be - for standard input. `minir COMMAND --help` lists a command's flags, and\n"
      "`minir --version` prints the version.\n\n"
      "Exit status: 0 done; 1 bad input, a refused step, a trap or a difference; 2 wrong usage;\n"
      "3 `equiv` found no difference, but did not check every function.\n",
      table.render(2), taskTable());
}

std::string commandHelp(const Command& command, const Registry& registry) {
  std::string text = fmt::format("minir {} {}: {}\n", command.name, command.usage, command.summary);
  if (command.takesTopic) text += "\nTopics:\n" + topicTable(registry);
  if (!command.details.empty()) text += "\n" + command.details;
  text += "\nFlags:\n" + optionTable(command.flags, /*areFlags=*/true);
  if (command.name == "opt")
    text += stageTables(registry);
  else if (command.takesStages)
    text += "\nThe passes and steps of `minir opt` are applied first.\n";
  return text;
}

std::string passList(const Registry& registry) {
  std::vector<HelpEntry> passes;
  for (const Pass& pass : registry.passes)
    if (isVisible(registry.passes, pass))
      passes.push_back({flagSpelling(pass.name), std::string(pass.summary)});
  return helpColumns(passes);
}

std::string passHelp(const Pass& pass) {
  std::string text = wrapped(fmt::format("--{}: {}", pass.name, pass.summary));
  if (pass.options.empty()) return text + "\nIt has no options.\n";
  return text + fmt::format("\nOptions, given as --{}=\"OPTION OPTION\":\n{}", pass.name,
                            optionTable(pass.options, /*areFlags=*/false));
}

}  // namespace minir
