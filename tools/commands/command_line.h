// The command line as a whole. Reading it (command_line.cpp), its help (help.cpp) and completing it
// (completion.cpp) all work from the same tables: the commands, and the registry.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/command.h"

namespace minir {

/// All subcommands, in the order of the help.
Span<Command> commands();

/// Runs a command line, given without the program's name. Returns the exit status.
int runCommandLine(const Registry& registry, Span<std::string> words, Console& console);

/// An argument, or a flag or pass with its value: `--name=value` or `--flag value`, with one dash
/// or two. An argument has only a value; a lone `-` and all that follows `--` are arguments.
struct CommandItem {
  std::optional<std::string_view> name;
  std::optional<std::string_view> value;
};
/// Groups the words that follow a subcommand.
std::vector<CommandItem> itemsOf(const Command& command, Span<std::string> words);

/// `-o` or `--force`.
std::string flagSpelling(std::string_view name);
/// What stands for the value: `N`, or `all|none`; "" for a flag.
std::string valueSpelling(const Option& option);

std::string programHelp();
std::string commandHelp(const Command& command, const Registry& registry);
std::string passList(const Registry& registry);
std::string passHelp(const Pass& pass);

/// `line` is the command up to the cursor, with the program's name. `word` is the end of it that
/// the shell will replace. The answers are sorted; there are none where a file's name may be meant.
std::vector<std::string> completions(const Registry& registry, std::string_view line,
                                     std::string_view word);

}  // namespace minir
