// A subcommand of `minir`: a row that gives its flags and its function, and what that is handed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "parser/parser.h"
#include "tools/files.h"
#include "tools/render/console.h"
#include "tools/stages.h"

namespace minir {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2, kNothingRan = 3 };

/// One run of a subcommand. An `Error` or `UsageError` that it throws is reported by the caller.
struct Invocation {
  const Registry& registry;
  Context& context;
  Console& console;
  OptionValues flags;
  std::vector<std::string> arguments;  ///< Those that are not flags.
  std::vector<Stage> stages;

  /// Adds a file to the context's sources; `-` is standard input.
  const SourceFile& read(const std::string& path) const;
  /// Parses and verifies `text`, which is all or part of `file`.
  ParsedModule parse(const SourceFile& file, std::string_view text) const;
  /// Both of those.
  ParsedModule load(const std::string& path) const;
  /// The function that `-f` names, or else the module.
  Operation& scope(Operation& module) const;

  /// Replaces a file; `-` is standard output.
  void write(std::string_view path, TextSource source) const;
  void write(std::string_view path, std::string_view text) const;
  void report(const Diagnostic& diagnostic) const { console.report(context.sources(), diagnostic); }
};

struct Command {
  std::string_view name;
  std::string_view usage;  ///< What follows the name.
  std::string_view summary;
  std::string details;  ///< More for its `--help`, such as an example.
  size_t numArguments = 1;
  std::vector<Option> flags;
  bool takesStages = false;  ///< Whether passes and `-e` steps may be given.
  ExitStatus (*run)(const Invocation&) = nullptr;
  bool takesTopic = false;          ///< Whether its first argument is one of the registry's topics.
  bool readsStandardInput = false;  ///< Whether its file may be left out, to mean `-`.

  /// Those that it takes: all or none.
  Span<Pass> passes(const Registry& registry) const {
    return takesStages ? Span<Pass>(registry.passes) : Span<Pass>();
  }
  /// All that may follow a dash: its flags and its passes.
  std::vector<std::string> flagNames(const Registry& registry) const;
};

Command optCommand();
Command runFunctionCommand();
Command equivCommand();
Command sliceCommand();
Command showCommand();
/// Adds the built-in topics of `show`.
void registerTopics(Registry& registry);

/// `-f NAME`
Option functionFlag();
/// Several tables of flags as one.
std::vector<Option> joinFlags(Span<std::vector<Option>> tables);

}  // namespace minir
