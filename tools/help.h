// The texts of `--help`, made from the same tables that the command line is parsed with.
#pragma once

#include <string>

#include "tools/command.h"

namespace minir {

std::string programHelp(Span<Command> commands);
std::string commandHelp(const Command& command, const Registry& registry);
std::string passHelp(const Pass& pass);

/// `-o` or `--force`.
std::string flagSpelling(const Option& option);
/// What stands for the value: `N`, or `all|none`; "" for a flag.
std::string valueSpelling(const Option& option);

}  // namespace minir
