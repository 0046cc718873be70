// Golden tests: each file holds a command line, its input and all that it prints.
//
//   // ARGS: opt -e 'unroll %i full'
//   func.func @f() { ... }
//   // STDOUT: module {
//   // STDERR: fail_f.mlir:3:3: error: ...
//   // STATUS: 1
//
// The file's name follows the subcommand (after `show`, its topic), unless `%s` says where it goes.
// Several ARGS lines are run one after the other. Only a `fail_*` file may, and must, fail.
//
//   golden-test [--update] [FILE or FOLDER]...
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/test_module.h"
#include "tools/files.h"

namespace minir {
namespace {

namespace fs = std::filesystem;

bool isExpectation(std::string_view line) {
  return line.starts_with("// STDOUT:") || line.starts_with("// STDERR:") ||
         line.starts_with("// STATUS:");
}

std::string tagged(std::string_view tag, std::string_view text) {
  std::string result;
  for (std::string_view line : linesOf(text))
    result += fmt::format("// {}:{}{}\n", tag, line.empty() ? "" : " ", line);
  return result;
}

/// Runs one ARGS line on `input`, which is passed as standard input under the file's name.
CommandResult runOn(std::string_view line, const std::string& input, const std::string& name) {
  std::vector<std::string> words = shellWords(line);
  if (!contains(words, "%s")) words.insert(words.begin() + (words.at(0) == "show" ? 2 : 1), "%s");
  std::ranges::replace(words, std::string("%s"), std::string("-"));
  CommandResult result = runCommand(words, input);
  for (std::string* text : {&result.out, &result.err})
    for (size_t at = 0; (at = text->find("<stdin>", at)) != std::string::npos;)
      text->replace(at, std::string_view("<stdin>").size(), name);
  return result;
}

/// Returns what is wrong with the file, or "".
std::string checkFile(const fs::path& path, bool update) {
  constexpr std::string_view kArguments = "// ARGS: ";
  std::string stored = readFile(path);
  std::string input;
  for (std::string_view line : linesOf(stored))
    if (!isExpectation(line)) input += fmt::format("{}\n", line);

  std::string actual = input;
  bool failed = false;
  for (std::string_view line : linesOf(input)) {
    if (!line.starts_with(kArguments)) continue;
    CommandResult result = runOn(line.substr(kArguments.size()), input, path.filename());
    actual += tagged("STDOUT", result.out) + tagged("STDERR", result.err);
    if (result.status != 0) actual += tagged("STATUS", std::to_string(result.status));
    failed |= result.status != 0;
  }
  if (actual == input) return "has no ARGS line, or prints nothing";
  if (failed != path.filename().string().starts_with("fail_"))
    return failed ? "fails, but is not named fail_*:\n" + actual.substr(input.size())
                  : "is named fail_*, but does not fail";
  if (actual == stored) return "";
  if (update) {
    writeFile(path, actual);
    return "";
  }
  std::vector<std::string_view> got = linesOf(actual);
  std::vector<std::string_view> wanted = linesOf(stored);
  auto [mine, theirs] = std::ranges::mismatch(got, wanted);
  return fmt::format("line {} differs\n  got    {}\n  wanted {}", mine - got.begin() + 1,
                     mine == got.end() ? "the end" : *mine,
                     theirs == wanted.end() ? "the end" : *theirs);
}

int runGoldenTests(std::vector<std::string> roots) {
  bool update = std::erase(roots, "--update") > 0;
  if (roots.empty()) roots.emplace_back("tests/golden");
  std::vector<fs::path> files;
  for (const std::string& root : roots) {
    if (!fs::is_directory(root))
      files.emplace_back(root);
    else
      for (const fs::path& path : fs::recursive_directory_iterator(root))
        if (path.extension() == ".mlir") files.push_back(path);
  }
  std::ranges::sort(files);
  size_t failures = 0;
  for (const fs::path& file : files) {
    std::string fault = checkFile(file, update);
    if (fault.empty()) continue;
    fmt::print("{}: {}\n", file.string(), fault);
    ++failures;
  }
  fmt::print("{} passed, {} failed\n", files.size() - failures, failures);
  return failures == 0 && !files.empty() ? 0 : 1;
}

}  // namespace
}  // namespace minir

int main(int argc, char** argv) { return minir::runGoldenTests({argv + 1, argv + argc}); }
