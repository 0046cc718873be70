#include "tools/command.h"

#include <utility>

#include "tools/lookup.h"
#include "tools/names.h"

namespace minir {

const SourceFile& Invocation::read(const std::string& path) const {
  if (path == "-") return context.sources().add("<stdin>", console.readStandardInput());
  return context.sources().add(path, readFile(path));
}

ParsedModule Invocation::parse(const SourceFile& file, std::string_view text) const {
  OrError<ParsedModule> parsed = parseModule(context, file, text);
  if (!parsed) throw Error(std::move(parsed.failure()));
  return std::move(*parsed);
}

ParsedModule Invocation::load(const std::string& path) const {
  const SourceFile& file = read(path);
  return parse(file, file.text);
}

Operation& Invocation::scope(Operation& module) const {
  return flags.has("f") ? *findFunction(module, flags.text("f")) : module;
}

void Invocation::write(std::string_view path, TextSource source) const {
  if (path != "-") return writeFile(std::string(path), source);
  source([&](std::string_view text) { console.out(text); });
}

void Invocation::write(std::string_view path, std::string_view text) const {
  write(path, [&](TextSink sink) { sink(text); });
}

std::vector<std::string> Command::flagNames(const Registry& registry) const {
  std::vector<std::string> names = namesOfRows(flags);
  append(names, namesOfRows(passes(registry)));
  return names;
}

Option functionFlag() { return textOption("f", "NAME", "work on this function only"); }

std::vector<Option> joinFlags(Span<std::vector<Option>> tables) {
  std::vector<Option> flags;
  for (const std::vector<Option>& table : tables) append(flags, table);
  return flags;
}

}  // namespace minir
