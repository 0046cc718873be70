// Runs the commands in the README, the lessons and each other page that has a transcript, and
// compares what they print with what is shown.
//
//   ```console
//   $ minir run examples/mean.mlir --arg A=iota
//   3
//   ```
//
// Standard output and error are shown together, as on a terminal. A line `...` stands for any
// number of lines. `$ cat FILE` shows a file. A command on an example that appears elsewhere, with
// no output, must succeed or be refused.
//
//   lessons-test [--update]
//
// `--update` replaces each output that no longer fits by the whole of the new one.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_module.h"
#include "tools/commands/command_line.h"
#include "tools/files.h"

namespace minir {
namespace {

namespace fs = std::filesystem;

class Terminal final : public Console {
 public:
  void out(std::string_view text) override { screen += text; }
  void err(std::string_view text) override { screen += text; }
  std::string readStandardInput() override { return ""; }

  std::string screen;
};

/// Where the commands run, so that the files they write stay out of the project.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& project)
      : path_(fs::temp_directory_path() / fmt::format("minir-lessons-{}", getpid())) {
    fs::create_directory(path_);
    fs::copy(project / "examples", path_ / "examples");
    fs::current_path(path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { fs::remove_all(path_); }

 private:
  fs::path path_;
};

/// Whether `output` is what `shown` shows, with `...` for any lines.
bool fits(Span<std::string_view> shown, Span<std::string_view> output) {
  if (shown.empty()) return output.empty();
  if (shown.front() == "...")
    return fits(shown.dropFront(), output) || (!output.empty() && fits(shown, output.dropFront()));
  return !output.empty() && shown.front() == output.front() &&
         fits(shown.dropFront(), output.dropFront());
}

class PageChecker {
 public:
  explicit PageChecker(bool update) : update_(update) {}

  void check(const fs::path& path) {
    path_ = path;
    std::string stored = readFile(path);
    std::vector<std::string_view> lines = linesOf(stored);
    std::string updated;
    for (size_t next = 0; next < lines.size();) {
      std::string_view line = lines[next++];
      lineNumber_ = next;
      updated += fmt::format("{}\n", line);
      if (!line.starts_with("$ ")) {
        checkMentions(line);
        continue;
      }
      std::vector<std::string_view> shown;
      while (next < lines.size() && !lines[next].starts_with("$ ") && lines[next] != "```")
        shown.push_back(lines[next++]);
      updated += checkTranscript(line.substr(2), shown);
    }
    if (update_ && updated != stored) writeFile(path, updated);
  }

  int finish() const {
    fmt::print("{} commands, {} faults\n", commands_, faults_);
    return faults_ == 0 && commands_ > 0 ? 0 : 1;
  }

 private:
  /// Returns what the page should show after the command.
  std::string checkTranscript(std::string_view command, Span<std::string_view> shown) {
    std::string output = run(command);
    if (fits(shown, linesOf(output))) return shown.empty() ? "" : joined(shown, "\n") + "\n";
    if (!update_) fault(command, "prints something else", output);
    return output;
  }

  /// A command in prose or in a table ends at a backquote, or with its line.
  void checkMentions(std::string_view line) {
    for (std::string_view piece : split(line, "`")) {
      if (piece.starts_with("./dev ")) piece.remove_prefix(std::string_view("./dev ").size());
      if (piece.starts_with("minir ") && piece.find(" examples/") != std::string_view::npos)
        run(piece);
    }
  }

  std::string run(std::string_view command) {
    ++commands_;
    std::vector<std::string> words = shellWords(command);
    if (words.size() == 2 && words[0] == "cat") return readFile(words[1]);
    if (words.empty() || words[0] != "minir") {
      fault(command, "is neither `minir` nor `cat FILE`", "");
      return "";
    }
    Terminal terminal;
    int status = runCommandLine(testRegistry(), Span<std::string>(words).dropFront(), terminal);
    auto says = [&](std::string_view text) {
      return terminal.screen.find(text) != std::string::npos;
    };
    bool isLesson = says("(illegal)") || says("(unknown)") || says("(unsupported)") ||
                    says("(unprofitable)") || says("DIFFERENT");
    if (status != kDone && !isLesson) fault(command, "fails", terminal.screen);
    return terminal.screen;
  }

  void fault(std::string_view command, std::string_view what, std::string_view output) {
    fmt::print("{}:{}: `{}` {}:\n{}\n", path_.string(), lineNumber_, command, what, output);
    ++faults_;
  }

  bool update_;
  fs::path path_;
  size_t lineNumber_ = 0;
  size_t commands_ = 0;
  size_t faults_ = 0;
};

int checkPages(bool update) {
  fs::path project = fs::current_path();
  std::vector<fs::path> pages{project / "README.md"};
  for (const fs::path& path : fs::recursive_directory_iterator(project / "docs"))
    if (path.extension() == ".md" && readFile(path).find("```console") != std::string::npos)
      pages.push_back(path);
  std::ranges::sort(pages);
  ScratchFolder scratch(project);
  PageChecker checker(update);
  for (const fs::path& page : pages) checker.check(page);
  return checker.finish();
}

}  // namespace
}  // namespace minir

int main(int argc, char** argv) {
  return minir::checkPages(argc > 1 && argv[1] == std::string_view("--update"));
}
