// A subcommand of `minir`: a row that gives its flags and its function, and what that is handed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "parser/parser.h"
#include "tools/console.h"
#include "tools/options.h"
#include "tools/registry.h"

namespace minir {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2, kNothingRan = 3 };

/// A pass with its options, or a step with its words.
struct Stage {
  std::string title;  ///< As the user wrote it.
  const Pass* pass = nullptr;
  OptionValues options{{}, ""};
  /// From `--pass-pipeline`: the ops to descend through, below the top module, to reach the roots.
  std::vector<std::string> anchors;
  const Step* step = nullptr;
  std::vector<std::string> words;
};

/// One run of a subcommand. An `Error` or `UsageError` that it throws is reported by the caller.
struct Invocation {
  const Registry& registry;
  Context& context;
  Console& console;
  std::vector<std::string> arguments;  ///< Those that are not flags.
  OptionValues flags;
  std::vector<Stage> stages;

  /// Adds a file to the context's sources; `-` is standard input.
  const SourceFile& read(const std::string& path) const;
  /// Reads, parses and verifies one.
  ParsedModule load(const std::string& path) const;
  /// The function that `-f` names, or else the module.
  Operation& scope(Operation& module) const;
};

struct Command {
  std::string_view name;
  std::string_view usage;  ///< What follows the name.
  std::string_view summary;
  std::string details;  ///< More for its `--help`, such as an example.
  unsigned leastArguments = 1;
  unsigned mostArguments = 1;
  std::vector<Option> flags;
  bool takesStages = false;  ///< Whether passes and `-e` steps may be given.
  ExitStatus (*run)(Invocation&) = nullptr;
  std::vector<std::string> topics;  ///< If not empty, its first argument is one of these.
};

/// `-f NAME`
Option functionFlag();

/// All subcommands, in the order of the help.
std::vector<Command> commands();
Command optCommand();
Command runFunctionCommand();
Command equivCommand();
Command sliceCommand();
Command showCommand();

/// Runs a command line, given without the program's name. Returns the exit status.
int runCommandLine(const Registry& registry, Span<std::string> words, Console& console);

}  // namespace minir
