#include <utility>

#include "tools/command.h"
#include "tools/files.h"
#include "tools/lookup.h"

namespace minir {

std::vector<Command> commands() {
  return {
      optCommand(), runFunctionCommand(), equivCommand(), sliceCommand(), showCommand(),
  };
}

Option functionFlag() { return textOption("f", "NAME", "work on this function only"); }

const SourceFile& Invocation::read(const std::string& path) const {
  if (path == "-") return context.sources().add("<stdin>", console.readStandardInput());
  return context.sources().add(path, readFile(path));
}

ParsedModule Invocation::load(const std::string& path) const {
  const SourceFile& file = read(path);
  OrError<ParsedModule> parsed = parseModule(context, file, file.text);
  if (!parsed) throw Error(std::move(parsed.failure()));
  return std::move(*parsed);
}

Operation& Invocation::scope(Operation& module) const {
  return flags.has("f") ? *findFunction(module, flags.text("f")) : module;
}

}  // namespace minir
