#include "tools/help.h"

#include "tools/table.h"

namespace minir {
namespace {

std::string optionTable(Span<Option> options, bool areFlags) {
  Table table;
  for (const Option& option : options) {
    std::string spelling = areFlags ? flagSpelling(option) : std::string(option.name);
    if (std::string value = valueSpelling(option); !value.empty())
      spelling += (areFlags ? " " : "=") + value;
    std::string help(option.help);
    if (!option.defaultValue.empty() && option.type != OptionType::Choice)
      help += fmt::format(" (default: {})", option.defaultValue);
    table.addRow({spelling, help});
  }
  return table.render(2);
}

std::string stageTables(const Registry& registry) {
  Table passes;
  for (const Pass& pass : registry.passes)
    passes.addRow({fmt::format("--{}", pass.name), std::string(pass.summary)});
  Table steps;
  for (const Step& step : registry.steps)
    steps.addRow({fmt::format("{} {}", step.name, step.usage), std::string(step.summary)});
  return fmt::format(
      "\nPasses work everywhere they can. `minir opt --PASS --help` lists a pass's options.\n{}"
      "\nSteps work on what you name, as in -e 'unroll %i 4; promote %j'.\n{}",
      passes.render(2), steps.render(2));
}

}  // namespace

std::string flagSpelling(const Option& option) {
  return fmt::format("{}{}", option.name.size() == 1 ? "-" : "--", option.name);
}

std::string valueSpelling(const Option& option) {
  return option.type == OptionType::Choice ? joined(option.choices, "|")
                                           : std::string(option.valueName);
}

std::string programHelp(Span<Command> commands) {
  Table table;
  for (const Command& command : commands)
    table.addRow({fmt::format("minir {} {}", command.name, command.usage), std::string(command.summary)});
  return fmt::format(
      "minir reads, transforms, explains and runs MLIR's loops and buffers.\n\n{}\n"
      "FILE may be - for standard input. `minir COMMAND --help` lists a command's flags, and\n"
      "`minir --version` prints the version.\n\n"
      "Exit status: 0 done; 1 bad input, a refused step, a trap or a difference; 2 wrong usage;\n"
      "3 `equiv` could not run anything.\n",
      table.render(2));
}

std::string commandHelp(const Command& command, const Registry& registry) {
  std::string text =
      fmt::format("minir {} {}: {}\n", command.name, command.usage, command.summary);
  if (!command.details.empty()) text += "\n" + command.details;
  if (!text.ends_with('\n')) text += '\n';
  text += "\nFlags:\n" + optionTable(command.flags, /*areFlags=*/true);
  if (command.name == "opt") text += stageTables(registry);
  else if (command.takesStages) text += "\nThe passes and steps of `minir opt` are applied first.\n";
  return text;
}

std::string passHelp(const Pass& pass) {
  std::string text = fmt::format("--{}: {}\n", pass.name, pass.summary);
  if (pass.options.empty()) return text + "\nIt has no options.\n";
  return text + fmt::format("\nOptions, given as --{}=\"OPTION OPTION\":\n{}", pass.name,
                            optionTable(pass.options, /*areFlags=*/false));
}

}  // namespace minir
