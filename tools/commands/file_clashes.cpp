#include "tools/commands/file_clashes.h"

#include <string>
#include <vector>

#include "ir/platform/posix.h"
#include "tools/commands/command_line.h"

namespace minir {
namespace {

struct NamedFile {
  std::string flag;  ///< Empty for the program.
  std::string path;
};

std::vector<NamedFile> filesRead(const Command& command, const Invocation& invocation) {
  std::vector<NamedFile> files;
  size_t firstProgram = command.takesTopic ? 1 : 0;
  size_t numPrograms = command.name == "equiv" ? 2 : 1;
  for (const std::string& path :
       Span<std::string>(invocation.arguments).slice(firstProgram, numPrograms))
    files.push_back({"", path});
  for (const std::string& path : invocation.flags.all("script"))
    files.push_back({"--script", path});
  for (const std::string& setting : invocation.flags.all("arg"))
    if (size_t at = setting.find("=@"); at != std::string::npos)
      files.push_back({"--arg", setting.substr(at + 2)});
  return files;
}

std::vector<NamedFile> filesWritten(const Command& command, const OptionValues& flags) {
  std::vector<NamedFile> files;
  for (const Option& flag : command.flags)
    if (flag.isOutputFile && flags.has(flag.name) && flags.text(flag.name) != "-")
      files.push_back({flagSpelling(flag.name), std::string(flags.text(flag.name))});
  return files;
}

bool isRedirectedFile(const std::string& path, std::optional<platform::FileIdentity> stream) {
  return stream && stream == platform::identityOf(path);
}

}  // namespace

void checkFilesDiffer(const Command& command, const Invocation& invocation) {
  std::vector<NamedFile> outputs = filesWritten(command, invocation.flags);
  const OptionValues& flags = invocation.flags;
  bool printsResult = command.name == "opt" && (!flags.has("o") || flags.text("o") == "-");
  for (const NamedFile& output : outputs) {
    auto reject = [&](const std::string& other) {
      throw UsageError(fmt::format("`{} {}` would overwrite {}; name another file", output.flag,
                                   output.path, other));
    };
    for (const NamedFile& input : filesRead(command, invocation)) {
      if (command.name == "opt" && output.flag == "-o" && input.flag.empty()) continue;
      if (input.path == "-" ? isRedirectedFile(output.path, invocation.console.inputFile())
                            : isSameFile(input.path, output.path))
        reject(input.flag.empty() ? "the program" : fmt::format("what {} reads", input.flag));
    }
    // Texts that go to one open stream follow each other.
    if (namesOpenStream(output.path)) continue;
    for (const NamedFile& other : outputs)
      if (&other != &output && isSameFile(output.path, other.path))
        reject(fmt::format("what {} writes", other.flag));
    if (printsResult && isRedirectedFile(output.path, invocation.console.outputFile()))
      reject("the standard output");
  }
}

}  // namespace minir
