#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>

#include "tests/support/test_module.h"
#include "tools/commands/command_line.h"
#include "tools/files.h"

namespace minir {
namespace {

constexpr std::string_view kTwoLoops = R"(
func.func @f() {
  affine.for %i = 0 to 4 { "test.a"() : () -> () }
  return
}
func.func @g() {
  affine.for %i = 0 to 4 { "test.b"() : () -> () }
  return
})";

struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directories(path); }
  ~ScratchFolder() { std::filesystem::remove_all(path); }
  std::string path = std::filesystem::temp_directory_path() / fmt::format("minir-{}", getpid());
};

}  // namespace

TEST_CASE("wrong usage exits with 2, and suggests what was meant") {
  struct Case {
    const char* line;
    const char* message;
  };
  for (Case wrong : {
           Case{"otp -", "did you mean `opt`?"},
           Case{"run", "too few arguments"},
           Case{"opt - extra", "unexpected argument `extra`"},
           Case{"opt - --renumbr", "did you mean `--renumber`?"},
           Case{"opt - --affine-loop-unrol", "did you mean `--affine-loop-unroll`?"},
           Case{"opt - --affine-loop-unroll=unroll-facter=2", "did you mean `unroll-factor`?"},
           Case{"opt - --affine-loop-unroll=unroll-factor=two", "must be an integer, not `two`"},
           Case{"opt - --affine-loop-unroll=unroll-factor=0", "must be positive, or -1"},
           Case{"opt - --remarks=al", "did you mean `all`?"},
           Case{"opt - -o", "`-o` needs a value"},
           Case{"run - --seed=x", "`--seed` must be an integer"},
           Case{"opt - -e '--cse --canonicalize'", "a new line before `--canonicalize`"},
           Case{"opt - -e 'unroll %i 2\t--cse'", "a new line before `--cse`"},
           Case{"opt - -e '# déroulé'", "a comment starts with `//`"},
           Case{"opt - -e 'unrol %i 2'", "did you mean `unroll`?"},
           Case{"opt - -f f -e 'unroll %i'", "missing unroll factor"},
           Case{"opt - -f f -e 'unroll %i -3'", "must be at least 1"},
           Case{"opt - -f f -e 'unroll %i 99999999999999999999'", "must be at most"},
           Case{"opt - -f f -e 'unroll %i 2 3'", "unexpected `3`"},
           Case{"opt - --pass-pipeline=cse", "must have the form"},
           Case{"opt - --pass-pipeline=builtin.module(func.func(", "ends too soon"},
       }) {
    CommandResult result = runCommand(shellWords(wrong.line), kTwoLoops);
    INFO(std::string(wrong.line), "\n", result.err);
    CHECK(result.status == 2);
    CHECK(result.err.find(wrong.message) != std::string::npos);
    CHECK(result.out.empty());
  }
}

TEST_CASE("a pass does the same with one dash, two, or in a pipeline") {
  std::string expected =
      runCommand({"opt", "-", "--affine-loop-unroll=unroll-factor=2"}, kTwoLoops).out;
  CHECK(expected.find("step 2") != std::string::npos);
  CHECK(runCommand({"opt", "-affine-loop-unroll=unroll-factor=2", "-"}, kTwoLoops).out == expected);
  std::string pipeline = "builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))";
  CHECK(runCommand({"opt", "-", "--pass-pipeline", pipeline}, kTwoLoops).out == expected);
}

TEST_CASE("a name that is used twice needs its line, or its function") {
  CommandResult bare = runCommand({"opt", "-", "-e", "unroll %i 2"}, kTwoLoops);
  CHECK(bare.status == 1);
  CHECK(bare.err.find("the choices are %i@3, %i@7") != std::string::npos);
  CommandResult byLine = runCommand({"opt", "-", "-e", "unroll %i@7 2"}, kTwoLoops);
  CHECK(byLine.status == 0);
  CHECK(runCommand({"opt", "-", "-f", "g", "-e", "unroll %i 2"}, kTwoLoops).out == byLine.out);
}

TEST_CASE("a failed run leaves the output file as it was, even when it is the input") {
  ScratchFolder folder;
  std::string file = folder.path + "/program.mlir";
  writeFile(file, kTwoLoops);
  CHECK(runCommand({"opt", file, "-o", file, "-e", "unroll %i@3 2; promote %i@7"}).status == 1);
  CHECK(readFile(file) == kTwoLoops);
  CHECK(runCommand({"opt", file, "-o", file}).status == 0);
  CHECK(readFile(file).starts_with("module {"));
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path)) == 1);
}

TEST_CASE("a file that cannot be read or written is reported with the cause") {
  ScratchFolder folder;
  CHECK(runCommand({"opt", folder.path + "/none"}).err.ends_with("No such file or directory\n"));
  CHECK(runCommand({"opt", folder.path}).err.ends_with("Is a directory\n"));
  CHECK(runCommand({"opt", "-", "-o", folder.path + "/a/b"})
            .err.ends_with("No such file or directory\n"));
  CHECK(runCommand({"opt", "-", "-o", "/dev/full"}).err.ends_with("No space left on device\n"));
}

TEST_CASE("a line of a binary file is not shown") {
  CHECK(runCommand({"opt", "-"}, std::string_view("ML\xEFR\0\x01", 6)).err.ends_with("text\n"));
}

TEST_CASE("a long function that always traps is said to trap, not to take too long") {
  CommandResult result = runCommand({"opt", "-", "--affine-loop-unroll", "--check"}, R"(
    func.func @f(%A: memref<4xi32>) {
      affine.for %i = 0 to 2000000 { %x = affine.load %A[0] : memref<4xi32> }
      %y = affine.load %A[4] : memref<4xi32>
      return
    })");
  CHECK(result.err.find("it traps on every input tried") != std::string::npos);
}

TEST_CASE("ten refusals are shown and the rest are counted") {
  std::string text;
  for (int i = 0; i < 13; ++i) text += "affine.for %i = 0 to 2 { \"test.a\"() : () -> () }\n";
  CHECK(runCommand({"opt", "-", "--affine-loop-unroll"}, text)
            .err.ends_with("3 more refusals; --remarks=all shows them\n"));
  CHECK(runCommand({"opt", "-", "--affine-loop-unroll", "--remarks=none"}, text).err.empty());
}

TEST_CASE("a flag of another subcommand, or a step without quotes, gets the way out") {
  CHECK(runCommand({"opt", "-", "--svg", "x.svg"}).err ==
        "minir: error: `--svg` goes with `minir show`, not with `minir opt`\n");
  CHECK(runCommand({"run", "-", "--cse"}).err ==
        "minir: error: `--cse` goes with `minir opt` or `minir emit` or `minir show`, not with "
        "`minir run`\n");
  CHECK(runCommand({"opt", "-", "-e", "tile", "%i", "4"}).err ==
        "minir: error: unexpected argument `%i`; steps go in quotes, as in -e 'unroll %i 4'\n");
}

TEST_CASE("every help fits 100 columns and two screens") {
  std::vector<std::vector<std::string>> requests{{"--help"}};
  for (const Command& command : commands())
    requests.push_back({std::string(command.name), "--help"});
  for (const Pass& pass : testRegistry().passes)
    requests.push_back({"opt", fmt::format("--{}", pass.name), "--help"});
  for (const std::vector<std::string>& request : requests) {
    std::string help = runCommand(request).out;
    CAPTURE(help);
    CHECK(linesOf(help).size() <= 100);
    for (std::string_view line : linesOf(help)) CHECK(line.size() <= 100);
  }
}

TEST_CASE("every pass has a help of its own") {
  for (const Pass& pass : testRegistry().passes) {
    std::string flag = fmt::format("--{}", pass.name);
    CHECK(runCommand({"opt", flag, "--help"}).out.starts_with(flag + ": "));
  }
}

}  // namespace minir
