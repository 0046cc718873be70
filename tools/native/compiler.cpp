#include "tools/native/compiler.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <utility>

#include "ir/platform/posix.h"
#include "tools/files.h"
#include "tools/options.h"

namespace minir::native {
namespace {

constexpr size_t kCompilerLinesShown = 12;

/// A directory that is removed with all that is in it, before any interrupt can end the process.
class ScratchDirectory {
 public:
  ScratchDirectory() {
    const char* chosen = std::getenv("TMPDIR");
    std::string parent = chosen && *chosen != '\0' ? chosen : "/tmp";
    // A compiler would take a path that begins with a dash for an option.
    std::optional<std::string> made =
        platform::makePrivateDirectory((parent.starts_with('/') ? "" : "./") + parent + "/minir-");
    if (!made)
      fail({}, "cannot make a directory in {} for compiled code: {}", parent, std::strerror(errno));
    path_ = *made;
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() { remove(); }

  const std::string& path() const { return path_; }
  std::string write(std::string_view name, std::string_view bytes) const {
    std::string path = fmt::format("{}/{}", path_, name);
    writeFile(path, bytes);
    return path;
  }
  void remove() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove_all(std::exchange(path_, {}), ignored);
  }

 private:
  platform::HeldInterrupts held_;
  std::string path_;
};

std::vector<std::string> wordsOf(std::string_view text) {
  return mapToVector(split(text, " \t\n"), [](std::string_view word) { return std::string(word); });
}

[[noreturn]] void failToCompile(const Compiler& compiler, const platform::ChildEnd& end,
                                std::string_view messages) {
  Diagnostic failure;
  if (end.kind == platform::ChildEnd::Interrupted) {
    failure = error({}, "interrupted while compiling");
  } else if (end.kind == platform::ChildEnd::NotStarted) {
    failure =
        error({}, "cannot start the C compiler `{}`: {}", compiler.command.front(), end.reason);
    failure.help = "install GCC or Clang, or name one in $CC; the interpreter needs neither";
  } else {
    failure = error({}, "the C compiler failed ({}): {} {}", end.reason,
                    joined(compiler.command, " "), joined(compiler.flags, " "));
    for (std::string_view line : split(messages, "\n"))
      if (failure.notes.size() < kCompilerLinesShown)
        failure.notes.push_back({{}, std::string(line)});
    failure.help = "$CC and $CFLAGS choose the compiler and its flags; `minir emit` shows the C";
  }
  throw Error(std::move(failure));
}

}  // namespace

Compiler Compiler::ofEnvironment() {
  const char *name = std::getenv("CC"), *flags = std::getenv("CFLAGS");
  Compiler compiler = {wordsOf(name ? name : ""), wordsOf(flags ? flags : "")};
  // The path of a file is one word, spaces and all.
  if (name && std::strchr(name, '/') && platform::identityOf(name)) compiler.command = {name};
  if (compiler.command.empty()) compiler.command = {"cc"};
  if (compiler.flags.empty()) compiler.flags = {"-O3", "-march=native"};
  return compiler;
}

CompiledProgram compile(const Compiler& compiler, const Source& source, bool wantsOpenMP,
                        const std::function<void()>& tick) {
  ScratchDirectory scratch;
  std::string messages, executable = scratch.path() + "/program";
  auto keep = [&](std::string_view text) { messages += text; };
  platform::Child child = {.command = compiler.command,
                           .environment = {"TMPDIR=" + scratch.path()},
                           .readers = {keep, keep},
                           .mayGoOn =
                               [&] {
                                 tick();
                                 return true;
                               },
                           .hasChildren = true};
  append(child.command, wordsOf("-ffp-contract=off -fno-math-errno"));
  // The library is to compute these, as it does for the interpreter, and not the compiler.
  for (const std::string& function : source.inexactFunctions)
    child.command.push_back("-fno-builtin-" + function);
  append(child.command, compiler.flags);
  append(child.command,
         Span<std::string>{scratch.write("program.c", source.text), "-o", executable, "-lm"});

  CompiledProgram program = {.usesOpenMP = wantsOpenMP && source.isParallel};
  if (program.usesOpenMP) child.command.emplace_back("-fopenmp");
  platform::ChildEnd end = platform::runChild(child);
  if (end.kind == platform::ChildEnd::Failed && std::exchange(program.usesOpenMP, false)) {
    child.command.pop_back();
    messages.clear();
    end = platform::runChild(child);
  }
  if (end.kind != platform::ChildEnd::Succeeded) failToCompile(compiler, end, messages);
  if (platform::identityOf(executable)) program.bytes = readFile(executable);
  if (program.bytes.empty())
    failToCompile(compiler, {platform::ChildEnd::Failed, "it made no program"}, messages);
  return program;
}

platform::ChildEnd runCompiled(const CompiledProgram& program, platform::Child child) {
  ScratchDirectory scratch;
  std::string executable = scratch.write("program", program.bytes);
  std::error_code ignored;  // Starting it will fail, and say why.
  std::filesystem::permissions(executable, std::filesystem::perms::owner_all, ignored);
  child.command.insert(child.command.begin(), executable);
  child.mayGoOn = [&, mayGoOn = std::move(child.mayGoOn)] {
    scratch.remove();  // It has started, and needs its file no longer.
    return mayGoOn();
  };
  platform::ChildEnd end = platform::runChild(child);
  if (end.kind == platform::ChildEnd::Interrupted)
    fail({}, "interrupted while the compiled program ran");
  if (end.kind == platform::ChildEnd::NotStarted) {
    Diagnostic failure =
        error({}, "cannot start the compiled program {}: {}", executable, end.reason);
    failure.help = "$TMPDIR has to be a directory in which programs may run";
    throw Error(std::move(failure));
  }
  return end;
}

}  // namespace minir::native
