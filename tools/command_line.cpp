// From the words of a command line to a subcommand's function, and from what that throws to a
// message and an exit status.
#include <algorithm>
#include <new>
#include <string>

#include "tools/command.h"
#include "tools/completion.h"
#include "tools/flag_word.h"
#include "tools/help.h"
#include "tools/stages.h"

namespace minir {
namespace {

bool asksForHelp(std::string_view word) {
  return word == "--help" || word == "-help" || word == "-h";
}

/// The subcommands that take this flag or pass.
std::vector<std::string_view> commandsTaking(std::string_view name, const Registry& registry) {
  std::vector<std::string_view> names;
  for (const Command& command : commands())
    if (std::ranges::count(command.flags, name, &Option::name) > 0 ||
        (command.takesStages && findPass(registry, name)))
      names.push_back(command.name);
  return names;
}

[[noreturn]] void failUnknownFlag(std::string_view name, const Command& command,
                                  const Registry& registry) {
  if (std::vector<std::string_view> others = commandsTaking(name, registry); !others.empty())
    throw UsageError(fmt::format("`{}` goes with `minir {}`, not with `minir {}`",
                                 flagSpelling({.name = name}), joined(others, "` or `minir "),
                                 command.name));
  std::vector<std::string> names;
  for (const Option& flag : command.flags) names.emplace_back(flag.name);
  if (command.takesStages)
    for (const Pass& pass : registry.passes) names.emplace_back(pass.name);
  std::vector<std::string> near = nearMisses(name, names);
  for (std::string& candidate : near) candidate = flagSpelling({.name = candidate});
  std::string advice = near.empty() ? fmt::format("`minir {} --help` lists them", command.name)
                                    : fmt::format("did you mean `{}`?", joined(near, "` or `"));
  throw UsageError(fmt::format("unknown flag{} `{}`; {}", command.takesStages ? " or pass" : "",
                               flagSpelling({.name = name}), advice));
}

void readWords(const Command& command, Span<std::string> words, Invocation& invocation) {
  const Registry& registry = invocation.registry;
  for (size_t next = 0; next < words.size();) {
    const std::string& word = words[next++];
    if (word == "--") return append(invocation.arguments, words.dropFront(next));
    if (!isFlagWord(word)) {
      invocation.arguments.push_back(word);
      continue;
    }
    FlagWord flag(word);
    if (const Pass* pass = command.takesStages ? findPass(registry, flag.name) : nullptr) {
      invocation.stages.push_back(passStage(*pass, flag.value.value_or("")));
      continue;
    }
    auto option = std::ranges::find(command.flags, flag.name, &Option::name);
    if (option == command.flags.end()) failUnknownFlag(flag.name, command, registry);
    if (!flag.value && option->type != OptionType::Flag && next < words.size())
      flag.value = words[next++];
    std::string_view value = flag.value.value_or("");
    invocation.flags.set(flag.name, value);
    if (flag.name == "e") append(invocation.stages, parseSteps(registry, value));
    if (flag.name == "pass-pipeline") append(invocation.stages, parsePassPipeline(registry, value));
  }
}

void checkArgumentCount(const Command& command, const Invocation& invocation) {
  Span<std::string> arguments = invocation.arguments;
  std::string usage = fmt::format("write `minir {} {}`", command.name, command.usage);
  if (arguments.size() > command.mostArguments &&
      std::ranges::any_of(invocation.stages, &Stage::step))
    usage = "steps go in quotes, as in -e 'unroll %i 4'";
  if (arguments.size() < command.leastArguments)
    throw UsageError(fmt::format("too few arguments; {}", usage));
  if (arguments.size() > command.mostArguments)
    throw UsageError(
        fmt::format("unexpected argument `{}`; {}", arguments[command.mostArguments], usage));
}

/// The help of each pass that is named, or else that of the command.
std::string helpFor(const Command& command, const Registry& registry, Span<std::string> words) {
  std::vector<std::string> texts;
  for (const std::string& word : words)
    if (const Pass* pass = isFlagWord(word) ? findPass(registry, FlagWord(word).name) : nullptr)
      texts.push_back(passHelp(*pass));
  return texts.empty() ? commandHelp(command, registry) : joined(texts, "\n");
}

const Command& findCommand(Span<Command> all, std::string_view name) {
  auto found = std::ranges::find(all, name, &Command::name);
  if (found != all.end()) return *found;
  std::vector<std::string> names = namesOfRows(all);
  std::string advice = didYouMean(name, names);
  if (isFlagWord(name)) advice = didYouMean(name, {"--help", "--version"});
  if (advice.empty()) advice = fmt::format("; the subcommands are {}", joined(names));
  throw UsageError(fmt::format("unknown subcommand `{}`{}", name, advice));
}

ExitStatus dispatch(const Registry& registry, Span<std::string> words, Context& context,
                    Console& console) {
  std::vector<Command> all = commands();
  if (words.empty()) {
    console.err(programHelp(all));
    return kWrongUsage;
  }
  if (asksForHelp(words[0]) || words[0] == "help") {
    console.out(words.size() > 1 ? commandHelp(findCommand(all, words[1]), registry)
                                 : programHelp(all));
    return kDone;
  }
  if (words[0] == "--version" || words[0] == "-version") {
    console.out("minir " MINIR_VERSION "\n");
    return kDone;
  }
  if (words[0] == "--complete") {
    if (words.size() != 3) throw UsageError("write `minir --complete LINE WORD`");
    for (const std::string& answer : completions(registry, words[1], words[2]))
      console.out(answer + "\n");
    return kDone;
  }
  const Command& command = findCommand(all, words[0]);
  if (std::ranges::any_of(words, asksForHelp)) {
    console.out(helpFor(command, registry, words));
    return kDone;
  }
  OptionValues flags(command.flags, fmt::format("minir {}", command.name));
  Invocation invocation{registry, context, console, {}, std::move(flags), {}};
  readWords(command, words.dropFront(), invocation);
  checkArgumentCount(command, invocation);
  return command.run(invocation);
}

}  // namespace

int runCommandLine(const Registry& registry, Span<std::string> words, Console& console) {
  Context context(registry.ops);
  try {
    return dispatch(registry, words, context, console);
  } catch (const UsageError& wrong) {
    console.report(context.sources(), {.message = wrong.what()});
    return kWrongUsage;
  } catch (const Error& fault) {
    console.report(context.sources(), fault.diagnostic());
  } catch (const std::bad_alloc&) {
    console.err("minir: error: out of memory\n");
  }
  return kFailed;
}

}  // namespace minir
