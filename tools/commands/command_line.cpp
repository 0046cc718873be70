// From the words of a command line to a subcommand's function, and from what that throws to a
// message and an exit status.
#include "tools/commands/command_line.h"

#include <algorithm>
#include <new>
#include <utility>

#include "tools/commands/file_clashes.h"
#include "tools/mlir_passes.h"
#include "tools/names.h"
#include "tools/native/emit.h"

namespace minir {
namespace {

bool asksForHelp(std::string_view word) {
  return word == "--help" || word == "-help" || word == "-h";
}

[[noreturn]] void failUnknownFlag(std::string_view name, const Command& command,
                                  const Registry& registry) {
  std::vector<std::string_view> others;
  for (const Command& other : commands())
    if (contains(other.flagNames(registry), name)) others.push_back(other.name);
  if (!others.empty())
    throw UsageError(fmt::format("`{}` goes with `minir {}`, not with `minir {}`",
                                 flagSpelling(name), joined(others, "` or `minir "), command.name));
  if (command.takesStages) failIfPassOfMlir(name);
  auto near = mapToVector(nearMisses(name, command.flagNames(registry)), flagSpelling);
  std::string advice = near.empty() ? fmt::format("`minir {} --help` lists them", command.name)
                                    : fmt::format("did you mean `{}`?", joined(near, "` or `"));
  throw UsageError(fmt::format("unknown flag{} `{}`; {}", command.takesStages ? " or pass" : "",
                               flagSpelling(name), advice));
}

/// A fault in a script is reported at its line.
std::vector<Stage> readScript(const Invocation& invocation, std::string_view path) {
  const SourceFile& script = invocation.read(std::string(path));
  return parseSteps(invocation.registry, script.text, &script);
}

void addItem(CommandItem item, const Command& command, const Registry& registry,
             Invocation& invocation) {
  std::string_view value = item.value.value_or("");
  if (!item.name) {
    invocation.arguments.emplace_back(value);
  } else if (const Pass* pass = findRow(command.passes(registry), *item.name)) {
    invocation.stages.push_back(passStage(*pass, value));
  } else {
    if (!findRow(command.flags, *item.name)) failUnknownFlag(*item.name, command, registry);
    invocation.flags.set(*item.name, value);
    if (item.name == "e") append(invocation.stages, parseSteps(registry, value));
    if (item.name == "script") append(invocation.stages, readScript(invocation, value));
    if (item.name == "pass-pipeline" || item.name == "p")
      append(invocation.stages, parsePassPipeline(registry, value));
  }
}

void checkArgumentCount(const Command& command, const Invocation& invocation) {
  Span<std::string> arguments = invocation.arguments;
  if (arguments.size() == command.numArguments) return;
  std::string advice = fmt::format("write `minir {} {}`", command.name, command.usage);
  if (arguments.size() < command.numArguments) throw UsageError("too few arguments; " + advice);
  if (std::ranges::any_of(invocation.stages, &Stage::step))
    advice = "steps go in quotes, as in -e 'unroll %i 4'";
  throw UsageError(
      fmt::format("unexpected argument `{}`; {}", arguments[command.numArguments], advice));
}

const Command& findCommand(std::string_view name) {
  std::string advice = didYouMean(name, {"--help", "--version"});
  if (!name.starts_with('-') || advice.empty()) return pickRow(commands(), name, "subcommand");
  throw UsageError(fmt::format("unknown subcommand `{}`{}", name, advice));
}

/// The answer to a command line that only asks about the program itself.
std::optional<std::string> answerQuestion(const Registry& registry, Span<std::string> words) {
  if (words[0] == "--version" || words[0] == "-version") return "minir " MINIR_VERSION "\n";
  if (words[0] == "--complete") {
    if (words.size() != 3) throw UsageError("write `minir --complete LINE WORD`");
    std::vector<std::string> answers = completions(registry, words[1], words[2]);
    return answers.empty() ? "" : joined(answers, "\n") + "\n";
  }
  if (asksForHelp(words[0]) || words[0] == "help")
    return words.size() > 1 ? commandHelp(findCommand(words[1]), registry) : programHelp();
  if (words[0] == "opt" && contains(words, "--list-passes")) return passList(registry);
  if (std::ranges::none_of(words, asksForHelp)) return std::nullopt;

  // The help of each pass that is named, or else that of the command.
  const Command& command = findCommand(words[0]);
  std::vector<std::string> texts;
  for (CommandItem item : itemsOf(command, words.dropFront()))
    if (const Pass* pass = findRow(registry.passes, item.name.value_or("")))
      texts.push_back(passHelp(*pass));
  return texts.empty() ? commandHelp(command, registry) : joined(texts, "\n");
}

ExitStatus dispatch(const Registry& registry, Span<std::string> words, Context& context,
                    Console& console) {
  if (words.empty()) {
    console.err(programHelp());
    return kWrongUsage;
  }
  if (std::optional<std::string> answer = answerQuestion(registry, words)) {
    console.out(*answer);
    return kDone;
  }
  const Command& command = findCommand(words[0]);
  Invocation invocation{
      registry, context, console, {command.flags, fmt::format("minir {}", command.name)}};
  for (CommandItem item : itemsOf(command, words.dropFront()))
    addItem(item, command, registry, invocation);
  if (command.readsStandardInput && invocation.arguments.empty()) invocation.arguments = {"-"};
  checkArgumentCount(command, invocation);
  checkFilesDiffer(command, invocation);
  return command.run(invocation);
}

}  // namespace

Span<Command> commands() {
  static const std::vector<Command> all = {optCommand(),   runFunctionCommand(),
                                           equivCommand(), native::emitCommand(),
                                           sliceCommand(), showCommand()};
  return all;
}

std::vector<CommandItem> itemsOf(const Command& command, Span<std::string> words) {
  std::vector<CommandItem> items;
  bool haveFlagsEnded = false, awaitsValue = false;
  for (std::string_view word : words) {
    if (std::exchange(awaitsValue, false)) {
      items.back().value = word;
    } else if (haveFlagsEnded || word == "-" || !word.starts_with('-')) {
      items.push_back({.value = word});
    } else if (word == "--") {
      haveFlagsEnded = true;
    } else {
      word.remove_prefix(word.starts_with("--") ? 2 : 1);
      size_t equals = word.find('=');
      items.push_back({.name = word.substr(0, equals)});
      if (equals != std::string_view::npos) items.back().value = word.substr(equals + 1);
      const Option* flag = findRow(command.flags, word);
      awaitsValue = flag && !flag->standsAlone();
    }
  }
  return items;
}

std::string flagSpelling(std::string_view name) {
  return fmt::format("{}{}", name.size() == 1 ? "-" : "--", name);
}

int runCommandLine(const Registry& registry, Span<std::string> words, Console& console) {
  Context context(registry.ops);
  try {
    return dispatch(registry, words, context, console);
  } catch (const UsageError& wrong) {
    console.report(context.sources(), {.loc = wrong.loc, .message = wrong.what()});
    return kWrongUsage;
  } catch (const Error& fault) {
    console.report(context.sources(), fault.diagnostic());
  } catch (const std::bad_alloc&) {
    console.err("minir: error: out of memory\n");
  }
  return kFailed;
}

}  // namespace minir
